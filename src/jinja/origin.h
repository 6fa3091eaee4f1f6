/* Which bytes of a str the template itself spelled out (literal), and which came from data.
 *
 * A Value's `origin` numbers a record in the environment's Origins. Only literals start with one,
 * and only the functions here hand one on. A record counts only for the very bytes that it was made
 * for, by address and length, and a str's bytes never change. So whatever other code makes of a str
 * is data, as is any value when `origins` is NULL. */
#ifndef AIRPACT_JINJA_ORIGIN_H
#define AIRPACT_JINJA_ORIGIN_H

#include "jinja/template.h"

typedef struct Origins Origins;
typedef struct DataRange DataRange;

/* An empty table that lives as long as the Vm, or NULL. */
Origins *origins_new(Vm *vm);

/* `value` as the template's own: a str, or the Undefined of a missing `else`. */
Value origin_mark(Origins *origins, Value value);

/* `value` as data, whatever it was made of. */
static inline Value origin_drop(Value value) {
    value.origin = 0;
    return value;
}

/* `text`, which is `source` printed or escaped: literal if all of that was, and nothing changed. */
Value origin_convert(Origins *origins, Value text, Value source);

/* `part`, a stretch of the bytes of the str `whole`, with the origins that they had there. */
Value origin_narrow(Origins *origins, Value part, Value whole);

/* `result`, which an operation made of `subject` and `arguments`, as data. It is a blend if data
 * that is not plain was mixed with literal text or other data, as in `'echo %s' % params.v`; so are
 * the parts that such a str is split into. A blend is data like any other, but is never a script
 * that the author chose to run whole. */
Value origin_blend(Origins *origins, Value result, Value subject, const Arguments *arguments);

/* value_binary, for `origins` that are not NULL. Only `+` follows the origins of its operands. */
Value origin_operate(Origins *origins, BinaryOp op, Value left, Value right);

/* `joined`, which the plain str `separator` made of the list `items`, with their origins. */
Value origin_join(Origins *origins, Value joined, Value separator, Value items);

/* The origins of a str that is being put together. Start one with `Tracer tracer = {origins};`.
 * A failure stays pending in the Vm, for tracer_finish to report. */
typedef struct {
    Origins *origins;
    const DataRange *last;
    size_t length;
    bool has_literal; /* at least one byte */
    unsigned data_origin;
} Tracer;

/* What the two functions below do when there are origins to keep. */
void tracer_record(Tracer *tracer, Value part, size_t length);
Value tracer_result(const Tracer *tracer, Value joined);

/* Notes that `part`, which is any value, was appended as `length` bytes of text. */
static inline void tracer_add(Tracer *tracer, Value part, size_t length) {
    if (tracer->origins) {
        tracer_record(tracer, part, length);
    }
}

/* `joined`, the str of all the parts, with their origins. Of no parts at all, it is literal. */
static inline Value tracer_finish(const Tracer *tracer, Value joined) {
    return tracer->origins ? tracer_result(tracer, joined) : joined;
}

/* Splits the last of `pieces`, which is the text of `value`, into literal text and data. Data that
 * touches other data is one value, which is a blend, and empty data is a value too. */
bool origin_split(const Origins *origins, Value value, Pieces *pieces);

/* A new last piece for the caller to fill, or NULL. */
Piece *pieces_extend(Vm *vm, Pieces *pieces);

#endif

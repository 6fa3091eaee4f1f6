/* Python's json module. The names differ from jansson's, which the harness also links. */
#ifndef AIRPACT_VALUE_JSON_H
#define AIRPACT_VALUE_JSON_H

#include "value/object.h"

/* A ValueError whose message ends "line 1 column 5 (char 4)". */
extern const ErrorType JSONDecodeError;

/* json.loads, of valid UTF-8. Strings without escapes borrow from `text`. */
Value json_decode(Vm *vm, Text text);

/* A zeroed JsonOptions is json.dumps's defaults. */
typedef struct {
    Value indent;               /* an int or a str; absent or None for one line */
    const char *item_separator; /* NULL for ", ", or for "," when indenting */
    const char *key_separator;  /* NULL for ": " */
    bool sort_keys;
    bool keep_unicode; /* ensure_ascii=False */
    bool refuse_nan;   /* allow_nan=False */
    bool skip_keys;
    bool ignore_cycles; /* check_circular=False */
    /* Python's `default`: what to write for a value that JSON cannot hold. NULL is a TypeError. */
    Value (*fallback)(Vm *vm, Value value, void *context);
    void *context;
} JsonOptions;

/* json.dumps, as a str or added to `out`. `options` may be NULL. */
Value json_encode(Vm *vm, Value value, const JsonOptions *options);
bool json_write(Buffer *out, Value value, const JsonOptions *options);

/* Adds `text` as a JSON string, with its quotes. */
bool json_write_text(Buffer *out, Text text, bool keep_unicode);

/* json.dumps and json.loads with their Python signatures, for macros.json. */
extern const Builtin JSON_FUNCTIONS[];

#endif

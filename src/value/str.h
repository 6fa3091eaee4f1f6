/* What C code needs of str and bytes. Any other method is reached through value_invoke. */
#ifndef AIRPACT_VALUE_STR_H
#define AIRPACT_VALUE_STR_H

#include "value/object.h"

/* Borrows `text`, like str_value. */
static inline Value bytes_value(Text text) {
    return (Value){.kind = VALUE_BYTES, .length = (uint32_t)text.length, .bytes = text.data};
}

/* A str that owns a copy of `text`. */
Value str_copy(Vm *vm, Text text);

/* Each takes a str, and keeps it Markup if it was. */
Value str_lower(Vm *vm, Value str);
Value str_upper(Vm *vm, Value str);

/* str.replace(old, new). */
Value str_replace(Vm *vm, Value str, const char *old, const char *new);

/* Python's universal newlines: `text` as a str, with each CRLF and each lone CR as LF. It borrows
 * `text` if there is none. */
Value str_with_plain_line_ends(Vm *vm, Text text);

/* separator.join(iterable), for a str, Markup or bytes. */
Value str_join(Vm *vm, Value separator, Value iterable);

/* str.encode and bytes.decode. `encoding` and `errors` may be absent. */
Value str_encode(Vm *vm, Value str, Value encoding, Value errors);
Value bytes_decode(Vm *vm, Value bytes, Value encoding, Value errors);

/* How the fields of a format string follow `.name` and `[key]`: the sandbox's way in. */
typedef struct {
    Value (*getattr)(Vm *vm, void *context, Value value, Text name);
    Value (*getitem)(Vm *vm, void *context, Value value, Value key);
    void *context;
} FieldAccess;

/* format.format(*positional, **named), or format.format_map(named) when `positional` is absent.
 * `positional` is a tuple and `named` any mapping. Markup escapes its fields and gives Markup.
 * With `access` it follows string.Formatter, as Jinja's sandbox does; NULL is plain str.format. */
Value str_format(Vm *vm, Value format, Value positional, Value named, const FieldAccess *access);

/* Adds str(value) or repr(value) to `out`. The first is a buffer_share. */
bool buffer_add_str(Buffer *out, Value value);
bool buffer_add_repr(Buffer *out, Value value);

/* repr(value) for a message's "%s". Never NULL. */
const char *value_describe(Vm *vm, Value value);

#endif

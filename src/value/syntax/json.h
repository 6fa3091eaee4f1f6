/* Private to value/: what reading and writing JSON share. */
#ifndef AIRPACT_VALUE_SYNTAX_JSON_H
#define AIRPACT_VALUE_SYNTAX_JSON_H

#include "value/classes.h"

/* A backslash and each letter stands for the byte in the same place. */
static const char JSON_ESCAPE_LETTERS[] = "\"\\/bfnrt";
static const char JSON_ESCAPED_BYTES[] = "\"\\/\b\f\n\r\t";

enum {
    JSON_ESCAPE_LENGTH = 6, /* \uXXXX */
    HIGH_SURROGATE = 0xD800,
    LOW_SURROGATE = 0xDC00,
    SURROGATE_BITS = 10,
    SURROGATE_MASK = (1 << SURROGATE_BITS) - 1,
    FIRST_SUPPLEMENTARY = 0x10000,
};

/* json.loads(text, strict=not allows_controls). */
Value json_decode_text(Vm *vm, Text text, bool allows_controls);

#endif

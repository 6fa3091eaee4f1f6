/* Integers of any size, and floats. Arithmetic is value_binary; these are the ways in and out.
 * An "integer" below is a Value for which is_integer holds. */
#ifndef AIRPACT_VALUE_NUMBER_H
#define AIRPACT_VALUE_NUMBER_H

#include "value/value.h"

/* isinstance(value, int), so a bool too. */
static inline bool is_integer(Value value) {
    return value.kind == VALUE_INT || value.kind == VALUE_BOOL || value.kind == VALUE_BIGINT;
}

static inline bool is_number(Value value) {
    return is_integer(value) || value.kind == VALUE_FLOAT;
}

/* int(text, base) and float(text), with all that Python allows: blanks, sign, underscores, and
 * with base 0 the prefixes of a literal. Anything else is a ValueError. */
Value int_parse(Vm *vm, Text text, int base);
Value float_parse(Vm *vm, Text text);

/* int(real): OverflowError for an infinity, ValueError for NaN. */
Value int_from_double(Vm *vm, double real);

/* int.from_bytes(bytes, "big"). */
Value int_from_bytes(Vm *vm, Text bytes);

/* float(number): OverflowError for an integer that is too large. */
bool number_to_double(Vm *vm, Value number, double *out);

/* -1, 0 or 1. */
int int_sign(Value integer);

/* Adds an integer's digits in base 2, 8, 10 or 16 (lower case), after "-" if it is negative. */
bool buffer_add_integer(Buffer *out, Value integer, int base);

/* Adds repr(real): the shortest digits that read back as `real`. */
bool buffer_add_float(Buffer *out, double real);

#endif

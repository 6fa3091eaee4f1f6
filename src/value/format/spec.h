/* Private to value/: the format mini-language, which `%` formatting also lays its fields out by. */
#ifndef AIRPACT_VALUE_FORMAT_SPEC_H
#define AIRPACT_VALUE_FORMAT_SPEC_H

#include "value/classes.h"

/* [[fill]align][sign][z][#][0][width][grouping][.precision][type]; what is left out is zero. */
typedef struct {
    Text fill;
    char align;
    char sign;
    bool no_negative_zero;
    bool alternate;
    size_t width;
    char grouping;
    int64_t precision; /* negative when left out */
    uint32_t type;
} Spec;

/* Each adds one padded field. An integer's precision is its least number of digits. */
bool spec_add_text(Buffer *out, const Spec *spec, Text text);
bool spec_add_integer(Buffer *out, const Spec *spec, Value integer);
bool spec_add_float(Buffer *out, const Spec *spec, double real);

/* chr(integer), with the OverflowError of the "c" type. */
Value character_of(Vm *vm, Value integer);

/* Reads the decimal digits at `*at`, if there are any, into `*out`. */
bool read_count(Vm *vm, Text text, size_t *at, int64_t *out);

/* The format slots of str, int and float. */
Value format_str(Vm *vm, Value self, Text source);
Value format_integer(Vm *vm, Value self, Text source);
Value format_float(Vm *vm, Value self, Text source);

/* The conversions "s", "r" and "a": str(), repr() and ascii(). */
Value convert_to_text(Vm *vm, Value value, char conversion);

/* format % arguments, for a str or Markup. */
Value format_percent(Vm *vm, Value format, Value arguments);

#endif

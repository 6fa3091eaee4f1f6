/* Private to value/: the arithmetic behind the classes int, float and complex. */
#ifndef AIRPACT_VALUE_NUMBER_ARITHMETIC_H
#define AIRPACT_VALUE_NUMBER_ARITHMETIC_H

#include "value/classes.h"

/* sys.get_int_max_str_digits(): how many digits Python converts to or from an int. */
enum { MOST_INT_DIGITS = 4300 };

/* Any operator on two integers. The divisor is not zero, and the exponent not negative. */
Value bigint_binary(Vm *vm, BinaryOp op, Value left, Value right);
int int_compare(Value left, Value right);
size_t int_bit_length(Value integer);

/* `count` bits of the magnitude, at most 64, from bit `first` up. */
uint64_t int_bits(Value integer, size_t first, unsigned count);

uint64_t int_hash(Value integer);

/* `digits` holds nothing but digits of `base`, at least one. */
Value int_from_digits(Vm *vm, Text digits, int base);
bool buffer_add_decimal_bigint(Buffer *out, Value integer);

/* The value of a digit or letter; LARGEST_BASE for any other character. */
int digit_value(char character);

/* The binary, compare and unary slots that int and float share. */
Value number_binary(Vm *vm, BinaryOp op, Value left, Value right);
Value number_compare(Vm *vm, CompareOp op, Value self, Value other);
Value number_unary(Vm *vm, UnaryOp op, Value self);

Value number_to_float(Vm *vm, Value number);
Value int_power(Vm *vm, int64_t base, int64_t exponent);

Value complex_new(Vm *vm, double real, double imaginary);

/* A presentation type of the format mini-language. '\0' is format()'s default, and 'r' is repr
 * without its ".0". A negative precision is none. */
typedef struct {
    char type;
    int precision;
    bool alternate;
} RealStyle;

bool buffer_add_real(Buffer *out, double real, RealStyle style);

/* strtod, whatever the locale. */
double decimal_read(const char *string, char **end);

#endif

/* Operators and round() on ints and floats, in any mixture. Small integers stay in machine words
 * until a result overflows. */
#include "value/number/arithmetic.h"

#include <float.h>
#include <limits.h>
#include <math.h>

static bool is_exact_in_double(int64_t integer) {
    static const int64_t LARGEST = (int64_t)1 << DBL_MANT_DIG;
    return integer >= -LARGEST && integer <= LARGEST;
}

static Value small_power(int64_t base, int64_t exponent) {
    int64_t result = 1;
    for (; exponent; exponent >>= 1) {
        if (((exponent & 1) && __builtin_mul_overflow(result, base, &result)) ||
            (exponent > 1 && __builtin_mul_overflow(base, base, &base))) {
            return ABSENT;
        }
    }
    return int_value(result);
}

static Value small_divide(BinaryOp op, int64_t left, int64_t right) {
    if (left == INT64_MIN) {
        return ABSENT;
    }
    bool rounds_down = left % right != 0 && (left < 0) != (right < 0);
    return int_value(op == OP_MOD ? left % right + (rounds_down ? right : 0)
                                  : left / right - rounds_down);
}

/* Absent when machine words are not enough. */
static Value small_binary(BinaryOp op, int64_t left, int64_t right) {
    int64_t result;
    switch (op) {
    case OP_ADD:
        return __builtin_add_overflow(left, right, &result) ? ABSENT : int_value(result);
    case OP_SUB:
        return __builtin_sub_overflow(left, right, &result) ? ABSENT : int_value(result);
    case OP_MUL:
        return __builtin_mul_overflow(left, right, &result) ? ABSENT : int_value(result);
    case OP_DIV:
        return is_exact_in_double(left) && is_exact_in_double(right)
                   ? float_value((double)left / (double)right)
                   : ABSENT;
    case OP_POW:
        return small_power(left, right);
    default:
        return small_divide(op, left, right);
    }
}

static bool divides(BinaryOp op) {
    return op == OP_DIV || op == OP_FLOORDIV || op == OP_MOD;
}

static Value int_binary(Vm *vm, BinaryOp op, Value left, Value right) {
    if (divides(op) && int_sign(right) == 0) {
        return raise_error(vm, &ZeroDivisionError, "%s by zero",
                           op == OP_DIV   ? "division"
                           : op == OP_MOD ? "integer modulo"
                                          : "integer division or modulo");
    }
    bool are_small = left.kind != VALUE_BIGINT && right.kind != VALUE_BIGINT;
    Value result = are_small ? small_binary(op, left.integer, right.integer) : ABSENT;
    return is_absent(result) ? bigint_binary(vm, op, left, right) : result;
}

Value int_power(Vm *vm, int64_t base, int64_t exponent) {
    return int_binary(vm, OP_POW, int_value(base), int_value(exponent));
}

/* fmod is exact, so the quotient is worked out from it and is then nearly whole. */
static Value float_divide(BinaryOp op, double left, double right) {
    double remainder = fmod(left, right);
    double quotient = (left - remainder) / right;
    if (remainder != 0 && (remainder < 0) != (right < 0)) {
        remainder += right;
        quotient -= 1;
    }
    if (op == OP_MOD) {
        return float_value(remainder == 0 ? copysign(0, right) : remainder);
    }
    double whole = floor(quotient);
    return float_value(quotient == 0            ? copysign(0, left / right)
                       : quotient - whole > 0.5 ? whole + 1
                                                : whole);
}

static Value float_power(Vm *vm, double base, double exponent) {
    bool are_finite = isfinite(base) && isfinite(exponent);
    if (are_finite && base == 0 && exponent < 0) {
        return raise_error(vm, &ZeroDivisionError, "0.0 cannot be raised to a negative power");
    }
    bool is_complex = are_finite && base < 0 && exponent != floor(exponent);
    double result = pow(is_complex ? -base : base, exponent);
    if (are_finite && isinf(result)) {
        return raise_error(vm, &OverflowError, "(34, 'Numerical result out of range')");
    }
    if (is_complex) {
        return complex_new(vm, result * cos(M_PI * exponent), result * sin(M_PI * exponent));
    }
    return float_value(result);
}

static Value float_binary(Vm *vm, BinaryOp op, double left, double right) {
    if (divides(op) && right == 0) {
        return raise_error(vm, &ZeroDivisionError, "float %s",
                           op == OP_DIV   ? "division by zero"
                           : op == OP_MOD ? "modulo"
                                          : "floor division by zero");
    }
    switch (op) {
    case OP_ADD:
        return float_value(left + right);
    case OP_SUB:
        return float_value(left - right);
    case OP_MUL:
        return float_value(left * right);
    case OP_DIV:
        return float_value(left / right);
    case OP_POW:
        return float_power(vm, left, right);
    default:
        return float_divide(op, left, right);
    }
}

Value number_binary(Vm *vm, BinaryOp op, Value left, Value right) {
    if (!is_number(left) || !is_number(right)) {
        return ABSENT;
    }
    if (is_integer(left) && is_integer(right) && (op != OP_POW || int_sign(right) >= 0)) {
        return int_binary(vm, op, left, right);
    }
    double first;
    double second;
    if (!number_to_double(vm, left, &first) || !number_to_double(vm, right, &second)) {
        return FAILED;
    }
    return float_binary(vm, op, first, second);
}

Value number_unary(Vm *vm, UnaryOp op, Value self) {
    if (self.kind == VALUE_FLOAT) {
        return float_value(op == OP_NEG ? -self.real : op == OP_ABS ? fabs(self.real) : self.real);
    }
    bool negates = op == OP_NEG || (op == OP_ABS && int_sign(self) < 0);
    return int_binary(vm, negates ? OP_SUB : OP_ADD, int_value(0), self);
}

/* Exact: the integer is never rounded to a float. */
static int compare_mixed(Vm *vm, Value integer, double real) {
    if (integer.kind != VALUE_BIGINT && is_exact_in_double(integer.integer)) {
        return THREE_WAY((double)integer.integer, real);
    }
    if (isinf(real)) {
        return real > 0 ? -1 : 1;
    }
    Value whole = int_from_double(vm, real); /* a float this large has no fraction */
    return is_failed(whole) ? 0 : int_compare(integer, whole);
}

Value number_compare(Vm *vm, CompareOp op, Value self, Value other) {
    if (!is_number(other)) {
        return ABSENT;
    }
    bool left_is_real = self.kind == VALUE_FLOAT;
    bool right_is_real = other.kind == VALUE_FLOAT;
    if ((left_is_real && isnan(self.real)) || (right_is_real && isnan(other.real))) {
        return bool_value(op == OP_NE);
    }
    if (self.kind == VALUE_BIGINT && other.kind == VALUE_BIGINT) {
        charge_for_bytes(vm, int_bit_length(self) / CHAR_BIT);
    }
    int order = left_is_real && right_is_real ? THREE_WAY(self.real, other.real)
                : left_is_real                ? -compare_mixed(vm, other, self.real)
                : right_is_real               ? compare_mixed(vm, self, other.real)
                                              : int_compare(self, other);
    return value_if(!vm_failed(vm), bool_value(order_satisfies(op, order)));
}

Value number_to_float(Vm *vm, Value number) {
    double real;
    return number_to_double(vm, number, &real) ? float_value(real) : FAILED;
}

/* The nearest multiple of 10**places. A tie goes to the even one, unless `lean` says that the true
 * value is a little above or below `integer`. */
static Value round_integer(Vm *vm, Value integer, int64_t places, int lean) {
    Value unit = int_power(vm, DECIMAL, places);
    Value quotient = value_binary(vm, OP_FLOORDIV, integer, unit);
    Value twice_rest =
        value_binary(vm, OP_MUL, value_binary(vm, OP_MOD, integer, unit), int_value(2));
    if (vm_failed(vm)) {
        return FAILED;
    }
    int order = int_compare(twice_rest, unit);
    order = order ? order : lean;
    bool goes_up = order ? order > 0 : int_bits(quotient, 0, 1) != 0;
    return value_binary(vm, OP_MUL, value_binary(vm, OP_ADD, quotient, int_value(goes_up)), unit);
}

/* Rounds the exact value of the float, so 2.675 gives 2.67. */
static Value round_float(Vm *vm, double real, int64_t digits) {
    enum { MOST_DECIMALS = 323 };
    if (!isfinite(real) || digits > MOST_DECIMALS) {
        return float_value(real);
    }
    if (digits < -DBL_MAX_10_EXP) {
        return float_value(copysign(0, real));
    }
    if (digits >= 0) {
        Buffer out = {vm};
        buffer_add_real(&out, real, (RealStyle){'f', (int)digits});
        return buffer_add_byte(&out, '\0') ? float_value(decimal_read(out.data, NULL)) : FAILED;
    }
    Value whole =
        round_integer(vm, int_from_double(vm, real), -digits, THREE_WAY(real, trunc(real)));
    double rounded;
    return number_to_double(vm, whole, &rounded) ? float_value(copysign(rounded, real)) : FAILED;
}

Value value_round(Vm *vm, Value value, Value digits) {
    value = value_unwrap(vm, value);
    if (!is_number(value)) {
        return raise_for_type(vm, "type %s doesn't define __round__ method", value);
    }
    int64_t count = 0;
    if (digits.kind == VALUE_BIGINT || (digits.kind == VALUE_INT && digits.integer == INT64_MIN)) {
        count = int_sign(digits) * INT64_MAX;
    } else if (is_given(digits) && !argument_int(vm, digits, &count)) {
        return FAILED;
    }
    if (value.kind == VALUE_FLOAT) {
        return is_given(digits) ? round_float(vm, value.real, count)
                                : int_from_double(vm, rint(value.real));
    }
    return count < 0 ? round_integer(vm, value, -count, 0) : number_unary(vm, OP_POS, value);
}

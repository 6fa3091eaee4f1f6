/* The class float. */
#include <float.h>
#include <inttypes.h>
#include <math.h>

#include "value/format/spec.h"
#include "value/number/arithmetic.h"

static bool is_whole(double real) {
    return isfinite(real) && real == floor(real);
}

static Value float_to_int(Vm *vm, Value self) {
    return int_from_double(vm, self.real);
}

/* A float that equals an int hashes like it. */
static Value float_hash(Vm *vm, Value self) {
    return is_whole(self.real) ? value_hash(vm, float_to_int(vm, self)) : int_value(self.integer);
}

static Value get_zero(Vm *vm, Value self) {
    return float_value(0);
}

static Value method_conjugate(Vm *vm, Value self, const Value *args) {
    return self;
}

static Value method_is_integer(Vm *vm, Value self, const Value *args) {
    return bool_value(is_whole(self.real));
}

static Value method_as_integer_ratio(Vm *vm, Value self, const Value *args) {
    double numerator = self.real;
    int64_t doublings = 0;
    for (; isfinite(numerator) && !is_whole(numerator); doublings++) {
        numerator *= 2;
    }
    return tuple_pair(vm, int_from_double(vm, numerator), int_power(vm, 2, doublings));
}

static Value method_hex(Vm *vm, Value self, const Value *args) {
    enum { FRACTION_BITS = DBL_MANT_DIG - 1 };
    const char *sign = signbit(self.real) ? "-" : "";
    if (!isfinite(self.real)) {
        return builtin_repr(vm, self);
    }
    if (self.real == 0) {
        return str_printf(vm, "%s0x0.0p+0", sign);
    }
    uint64_t fraction = (uint64_t)self.integer & (((uint64_t)1 << FRACTION_BITS) - 1);
    bool is_normal = isnormal(self.real);
    return str_printf(vm, "%s0x%d.%013" PRIx64 "p%+d", sign, is_normal, fraction,
                      is_normal ? ilogb(self.real) : DBL_MIN_EXP - 1);
}

static Value method_fromhex(Vm *vm, Value self, const Value *args) {
    Text text = {0};
    const char *string = argument_text(vm, args[0], &text) ? vm_string(vm, text) : NULL;
    if (!string) {
        return FAILED;
    }
    static const char BLANKS[] = " \t\n\v\f\r";
    const char *sign = string + strspn(string, BLANKS);
    const char *body = sign + (*sign == '-' || *sign == '+');
    bool is_word = is_among(*body, "iInN") && !strchr(body, '(');
    bool is_prefixed = body[0] == '0' && (body[1] == 'x' || body[1] == 'X');
    Value full = str_printf(vm, "%s%s", is_word || is_prefixed ? "" : "0x", body);
    char *end = NULL;
    double real = is_failed(full) ? 0 : decimal_read(full.bytes, &end);
    if (isinf(real) && !is_word) {
        return raise_error(vm, &OverflowError,
                           "hexadecimal value too large to represent as a float");
    }
    if (!end || end[strspn(end, BLANKS)] || strlen(string) != text.length) {
        return raise_error(vm, &ValueError, "invalid hexadecimal floating-point string");
    }
    return float_value(*sign == '-' ? -real : real);
}

static const Property FLOAT_PROPERTIES[] = {{"imag", get_zero}, {"real", get_self}, {NULL}};

static const Builtin FLOAT_METHODS[] = {
    {"as_integer_ratio", "", method_as_integer_ratio},
    {"conjugate", "", method_conjugate},
    {"fromhex", "string, /", method_fromhex},
    {"hex", "", method_hex},
    {"is_integer", "", method_is_integer},
    {NULL},
};

const Class FLOAT_CLASS = {
    "float",
    .properties = FLOAT_PROPERTIES,
    .methods = FLOAT_METHODS,
    .private_members = "__abs__ __add__ __bool__ __ceil__ __divmod__ __float__ __floor__ "
                       "__floordiv__ __getformat__ __getnewargs__ __int__ __mod__ __mul__ __neg__ "
                       "__pos__ __pow__ __radd__ __rdivmod__ __rfloordiv__ __rmod__ __rmul__ "
                       "__round__ __rpow__ __rsub__ __rtruediv__ __sub__ __truediv__ __trunc__",
    .repr = builtin_repr,
    .format = format_float,
    .to_int = float_to_int,
    .to_float = get_self,
    .hash = float_hash,
    .unary = number_unary,
    .binary = number_binary,
    .compare = number_compare,
};

/* The class float, and as much of complex as it takes to print one that a template came upon. */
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
    bool is_word = *body && strchr("iInN", *body) && !strchr(body, '(');
    bool is_prefixed = body[0] == '0' && (body[1] == 'x' || body[1] == 'X');
    Value full = str_printf(vm, "%s%s", is_word || is_prefixed ? "" : "0x", body);
    char *end = NULL;
    double real = is_failed(full) ? 0 : decimal_read(full.bytes, &end);
    if (!end || end[strspn(end, BLANKS)] || strlen(string) != text.length) {
        return raise_error(vm, &ValueError, "invalid hexadecimal floating-point string");
    }
    if (isinf(real) && !is_word) {
        return raise_error(vm, &OverflowError,
                           "hexadecimal value too large to represent as a float");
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

typedef struct {
    Object object;
    double real;
    double imaginary;
} Complex;

static const Complex *complex_of(Value self) {
    return (const Complex *)self.object;
}

static Value complex_repr(Vm *vm, Value self) {
    static const RealStyle STYLE = {'r', -1};
    const Complex *number = complex_of(self);
    bool shows_real = number->real != 0 || signbit(number->real);
    Buffer out = {vm};
    if (shows_real) {
        buffer_add_byte(&out, '(');
        buffer_add_real(&out, number->real, STYLE);
        buffer_add_string(&out, signbit(number->imaginary) && !isnan(number->imaginary) ? "" : "+");
    }
    buffer_add_real(&out, number->imaginary, STYLE);
    buffer_add_string(&out, shows_real ? "j)" : "j");
    return buffer_value(&out);
}

static Answer complex_truth(Vm *vm, Value self) {
    return answer_of(complex_of(self)->real != 0 || complex_of(self)->imaginary != 0);
}

static Value refuse_complex(Vm *vm) {
    return raise_error(vm, &UnsupportedError, "working with complex numbers is not supported");
}

static Value complex_format(Vm *vm, Value self, Text spec) {
    return spec.length ? refuse_complex(vm) : complex_repr(vm, self);
}

static Value complex_hash(Vm *vm, Value self) {
    return refuse_complex(vm);
}

static Value complex_unary(Vm *vm, UnaryOp op, Value self) {
    return refuse_complex(vm);
}

static Value complex_binary(Vm *vm, BinaryOp op, Value left, Value right) {
    return refuse_complex(vm);
}

static Value complex_compare(Vm *vm, CompareOp op, Value self, Value other) {
    return op == OP_EQ ? refuse_complex(vm) : ABSENT;
}

static const Class COMPLEX_CLASS = {
    "complex",
    .unsupported = "conjugate imag real",
    .private_members =
        "__abs__ __add__ __bool__ __complex__ __getnewargs__ __mul__ __neg__ __pos__ __pow__ "
        "__radd__ __rmul__ __rpow__ __rsub__ __rtruediv__ __sub__ __truediv__",
    .repr = complex_repr,
    .format = complex_format,
    .hash = complex_hash,
    .truth = complex_truth,
    .unary = complex_unary,
    .binary = complex_binary,
    .compare = complex_compare,
};

Value complex_new(Vm *vm, double real, double imaginary) {
    Complex *number = object_new(vm, &COMPLEX_CLASS, sizeof *number);
    if (number) {
        *number = (Complex){number->object, real, imaginary};
    }
    return object_value(number);
}

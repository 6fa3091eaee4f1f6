/* As much of the class complex as it takes to print one that a template came upon, as a native
 * literal or the root of a negative number. */
#include <math.h>

#include "value/number/arithmetic.h"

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

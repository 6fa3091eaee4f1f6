/* The classes int and bool. */
#include <limits.h>

#include "value/format/spec.h"
#include "value/number/arithmetic.h"

static Value int_plain(Vm *vm, Value self) {
    return self.kind == VALUE_BOOL ? int_value(self.integer) : self;
}

static Value int_hash_slot(Vm *vm, Value self) {
    return value_if(
        spend_on_bytes(vm, self.kind == VALUE_BIGINT ? int_bit_length(self) / CHAR_BIT : 0),
        int_value((int64_t)int_hash(self)));
}

static Value get_zero(Vm *vm, Value self) {
    return int_value(0);
}

static Value get_one(Vm *vm, Value self) {
    return int_value(1);
}

static Value method_conjugate(Vm *vm, Value self, const Value *args) {
    return int_plain(vm, self);
}

static Value method_as_integer_ratio(Vm *vm, Value self, const Value *args) {
    return tuple_pair(vm, int_plain(vm, self), int_value(1));
}

static Value method_bit_length(Vm *vm, Value self, const Value *args) {
    return int_value((int64_t)int_bit_length(self));
}

static Value method_bit_count(Vm *vm, Value self, const Value *args) {
    size_t length = int_bit_length(self);
    int64_t count = 0;
    for (size_t bit = 0; bit < length; bit += CHAR_BIT) {
        count += __builtin_popcountll(int_bits(self, bit, CHAR_BIT));
    }
    return value_if(spend_on_bytes(vm, length), int_value(count));
}

/* Reads the arguments `byteorder` and `signed`. */
static bool read_layout(Vm *vm, const Value *args, bool *is_little, bool *is_signed) {
    Text order = TEXT("big");
    if (!argument_text(vm, args[0], &order) || !argument_truth(vm, args[1], is_signed)) {
        return false;
    }
    *is_little = text_is(order, "little");
    return *is_little || text_is(order, "big") ||
           vm_fail(vm, &ValueError, "byteorder must be either 'little' or 'big'");
}

static Value method_to_bytes(Vm *vm, Value self, const Value *args) {
    int64_t length = 1;
    bool is_little = false;
    bool is_signed = false;
    if (!argument_int(vm, args[0], &length) || !read_layout(vm, args + 1, &is_little, &is_signed)) {
        return FAILED;
    }
    if (length < 0) {
        return raise_error(vm, &ValueError, "length argument must be non-negative");
    }
    bool is_negative = int_sign(self) < 0;
    if (is_negative && !is_signed) {
        return raise_error(vm, &OverflowError, "can't convert negative int to unsigned");
    }
    Value bits = is_negative ? value_binary(vm, OP_SUB, int_value(-1), self) : self; /* inverted */
    Buffer out = {vm};
    char *room = buffer_extend(&out, (size_t)length);
    if (!room || is_failed(bits) || !vm_spend(vm, (uint64_t)length)) {
        return FAILED;
    }
    if (int_sign(bits) && int_bit_length(bits) + is_signed > out.length * CHAR_BIT) {
        return raise_error(vm, &OverflowError, "int too big to convert");
    }
    for (size_t at = 0; at < out.length; at++) {
        uint64_t byte = int_bits(bits, at * CHAR_BIT, CHAR_BIT);
        room[is_little ? at : out.length - 1 - at] = (char)(is_negative ? ~byte : byte);
    }
    return bytes_value(buffer_text(&out));
}

static Value bytes_from(Vm *vm, Value source) {
    if (source.kind == VALUE_STR) {
        return raise_error(vm, &TypeError, "cannot convert 'str' object to bytes");
    }
    Buffer out = {vm};
    Value iterator = value_iterate(vm, source);
    for (Value item; iterator_take(vm, iterator, &item);) {
        char byte;
        if (argument_byte(vm, item, &byte)) {
            buffer_add_byte(&out, byte);
        }
    }
    return value_if(!vm_failed(vm), bytes_value(buffer_text(&out)));
}

static Value method_from_bytes(Vm *vm, Value self, const Value *args) {
    bool is_little = false;
    bool is_signed = false;
    Value bytes =
        read_layout(vm, args + 1, &is_little, &is_signed) ? bytes_from(vm, args[0]) : FAILED;
    bytes = is_little ? value_slice(vm, bytes, NONE, NONE, int_value(-1)) : bytes;
    Value result = is_failed(bytes) ? FAILED : int_from_bytes(vm, value_text(bytes));
    if (!is_failed(result) && is_signed && bytes.length && (signed char)bytes.bytes[0] < 0) {
        result =
            value_binary(vm, OP_SUB, result, int_power(vm, 2, (int64_t)bytes.length * CHAR_BIT));
    }
    return self.kind == VALUE_BOOL ? answer_value(value_truth(vm, result)) : result;
}

static const Property INT_PROPERTIES[] = {
    {"denominator", get_one},
    {"imag", get_zero},
    {"numerator", int_plain},
    {"real", int_plain},
    {NULL},
};

static const Builtin INT_METHODS[] = {
    {"as_integer_ratio", "", method_as_integer_ratio},
    {"bit_count", "", method_bit_count},
    {"bit_length", "", method_bit_length},
    {"conjugate", "", method_conjugate},
    {"from_bytes", "bytes, byteorder?, *, signed?", method_from_bytes},
    {"to_bytes", "length?, byteorder?, *, signed?", method_to_bytes},
    {NULL},
};

const Class INT_CLASS = {
    "int",
    .properties = INT_PROPERTIES,
    .methods = INT_METHODS,
    .private_members =
        "__abs__ __add__ __and__ __bool__ __ceil__ __divmod__ __float__ __floor__ __floordiv__ "
        "__getnewargs__ __index__ __int__ __invert__ __lshift__ __mod__ __mul__ __neg__ __or__ "
        "__pos__ __pow__ __radd__ __rand__ __rdivmod__ __rfloordiv__ __rlshift__ __rmod__ __rmul__ "
        "__ror__ __round__ __rpow__ __rrshift__ __rshift__ __rsub__ __rtruediv__ __rxor__ __sub__ "
        "__truediv__ __trunc__ __xor__",
    .repr = builtin_repr,
    .format = format_integer,
    .to_int = int_plain,
    .to_float = number_to_float,
    .hash = int_hash_slot,
    .unary = number_unary,
    .binary = number_binary,
    .compare = number_compare,
};

static Value bool_repr(Vm *vm, Value self) {
    return self.integer ? STR("True") : STR("False");
}

const Class BOOL_CLASS = {"bool", .base = &INT_CLASS, .repr = bool_repr};

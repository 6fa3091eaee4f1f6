/* Python's built-in functions on one value. Each finds the slot that answers, and otherwise does
 * what Python's `object` does. */
#include "value/classes.h"

Answer value_truth(Vm *vm, Value value) {
    Value inner = value;
    const Class *type = value.kind == VALUE_OBJECT ? RESOLVE(vm, &inner, truth) : NULL;
    if (type) {
        return type->truth(vm, inner);
    }
    if (value.kind == VALUE_OBJECT && RESOLVE(vm, &value, length)) {
        inner = value_length(vm, value);
    }
    switch (inner.kind) {
    case VALUE_FAILED:
        return ANSWER_FAILED;
    case VALUE_ABSENT:
    case VALUE_NONE:
        return ANSWER_NO;
    case VALUE_BOOL:
    case VALUE_INT:
        return answer_of(inner.integer != 0);
    case VALUE_FLOAT:
        return answer_of(inner.real != 0);
    case VALUE_STR:
    case VALUE_BYTES:
        return answer_of(inner.length != 0);
    case VALUE_LIST:
    case VALUE_TUPLE:
        return answer_of(inner.list->length != 0);
    case VALUE_DICT:
        return answer_of(inner.dict->length != 0);
    default:
        return ANSWER_YES;
    }
}

Value value_str(Vm *vm, Value value) {
    if (value.kind == VALUE_STR) {
        value.markup = false;
        return value;
    }
    if (value.kind == VALUE_INT) {
        return builtin_repr(vm, value);
    }
    Value inner = value;
    const Class *type = RESOLVE(vm, &inner, str);
    if (type) {
        return type->str(vm, inner);
    }
    return is_failed(inner) ? FAILED : value_repr(vm, value);
}

Value value_repr(Vm *vm, Value value) {
    const Class *type = RESOLVE(vm, &value, repr);
    if (!type) {
        return raise_error(vm, &UnsupportedError, "Python prints a '%s' object with its address",
                           value_type_name(value));
    }
    if (!vm_enter(vm)) {
        return FAILED;
    }
    Value repr = type->repr(vm, value);
    vm_leave(vm);
    return repr;
}

Value value_format(Vm *vm, Value value, Text spec) {
    Value inner = value;
    const Class *type = RESOLVE(vm, &inner, format);
    if (type && (spec.length || inner.kind == VALUE_OBJECT)) {
        return type->format(vm, inner, spec);
    }
    if (spec.length || is_failed(inner)) {
        return raise_for_type(vm, "unsupported format string passed to %s.__format__", value);
    }
    return value_str(vm, value);
}

Value refuse_hash(Vm *vm, Value self) {
    return raise_for_type(vm, "unhashable type: '%s'", self);
}

Value value_hash(Vm *vm, Value value) {
    const Class *type = RESOLVE(vm, &value, hash);
    if (type) {
        return type->hash(vm, value);
    }
    type = class_of(value);
    if (is_failed(value) || type->is_mapping || CLASS_WITH(type, compare)) {
        return refuse_hash(vm, value);
    }
    return int_value(value.kind == VALUE_OBJECT ? (int64_t)(intptr_t)value.object : 0);
}

static Value int_in_base(Vm *vm, Value value, Value base) {
    int64_t radix = -1;
    if (base.kind != VALUE_BIGINT && !argument_int(vm, base, &radix)) {
        return FAILED;
    }
    if (radix < 0 || radix == 1 || radix > LARGEST_BASE) {
        return raise_error(vm, &ValueError, "int() base must be >= 2 and <= 36, or 0");
    }
    value = value_base(vm, value);
    if (value.kind != VALUE_STR && value.kind != VALUE_BYTES) {
        return raise_error(vm, &TypeError, "int() can't convert non-string with explicit base");
    }
    Value str =
        value.kind == VALUE_BYTES ? bytes_decode(vm, value, STR("ascii"), STR("replace")) : value;
    return is_failed(str) ? FAILED : int_parse(vm, value_text(str), (int)radix);
}

Value value_int(Vm *vm, Value value, Value base) {
    if (!is_absent(base)) {
        return int_in_base(vm, value, base);
    }
    const Class *type = RESOLVE(vm, &value, to_int);
    return type ? type->to_int(vm, value)
                : raise_for_type(vm,
                                 "int() argument must be a string, a bytes-like object or a real "
                                 "number, not '%s'",
                                 value);
}

Value value_float(Vm *vm, Value value) {
    const Class *type = RESOLVE(vm, &value, to_float);
    return type ? type->to_float(vm, value)
                : raise_for_type(vm, "float() argument must be a string or a real number, not '%s'",
                                 value);
}

Value value_getitem(Vm *vm, Value value, Value key) {
    const Class *type = RESOLVE(vm, &value, getitem);
    if (!type || is_failed(key)) {
        return raise_for_type(vm, "'%s' object is not subscriptable", value);
    }
    return type->getitem(vm, value, key);
}

Value value_slice(Vm *vm, Value value, Value start, Value stop, Value step) {
    return value_getitem(vm, value, slice_new(vm, start, stop, step));
}

Value value_length(Vm *vm, Value value) {
    const Class *type = RESOLVE(vm, &value, length);
    return type ? type->length(vm, value)
                : raise_for_type(vm, "object of type '%s' has no len()", value);
}

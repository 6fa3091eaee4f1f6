/* Which class answers for a slot: a value's own, one of its bases, or that of what it wraps. */
#include "value/classes.h"

const Class *class_with_slot(const Class *type, size_t slot) {
    for (; type; type = type->base) {
        void (*function)(void);
        memcpy(&function, (const char *)type + slot, sizeof function);
        if (function) {
            break;
        }
    }
    return type;
}

bool unwrap_once(Vm *vm, Value *value) {
    const Class *type =
        value->kind == VALUE_OBJECT ? CLASS_WITH(value->object->type, unwrap) : NULL;
    Value inner = type ? type->unwrap(vm, *value) : ABSENT;
    *value = value_or(inner, *value);
    return !is_absent(inner);
}

const Class *resolve_slot(Vm *vm, Value *value, size_t slot) {
    const Class *type = class_with_slot(class_of(*value), slot);
    while (!type && unwrap_once(vm, value)) {
        type = class_with_slot(class_of(*value), slot);
    }
    return type;
}

Value value_unwrap(Vm *vm, Value value) {
    while (unwrap_once(vm, &value)) {
    }
    return value;
}

bool class_is_proxy(const Class *type) {
    while (type && !type->is_proxy) {
        type = type->base;
    }
    return type != NULL;
}

Value value_base(Vm *vm, Value value) {
    while (value.kind == VALUE_OBJECT && !class_is_proxy(value.object->type) &&
           unwrap_once(vm, &value)) {
    }
    return value;
}

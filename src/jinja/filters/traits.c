/* isinstance and hasattr, answered from a value's kind and the slots of its class. */
#include "jinja/filters/traits.h"

#include "value/ops.h"

static const Class *object_class(Value value) {
    return value.kind == VALUE_OBJECT ? value.object->type : NULL;
}

static bool is_container(Value value) {
    return value.kind == VALUE_STR || value.kind == VALUE_BYTES || value.kind == VALUE_LIST ||
           value.kind == VALUE_TUPLE || value.kind == VALUE_DICT;
}

bool is_string(Vm *vm, Value value) {
    return value_unwrap(vm, value).kind == VALUE_STR;
}

bool is_mapping(Vm *vm, Value value) {
    for (const Class *type = object_class(value); type; type = type->base) {
        if (type->is_mapping) {
            return true;
        }
    }
    return value_unwrap(vm, value).kind == VALUE_DICT;
}

/* A proxy has every special method. */
bool has_iter(Vm *vm, Value value) {
    for (const Class *type = object_class(value); type; type = type->base) {
        if (type->iterate || type->next || type->is_proxy) {
            return true;
        }
    }
    return is_container(value_base(vm, value));
}

bool has_getitem(Vm *vm, Value value) {
    for (const Class *type = object_class(value); type; type = type->base) {
        if (type->getitem) {
            return true;
        }
    }
    return is_container(value_unwrap(vm, value));
}

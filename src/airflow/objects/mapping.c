/* The methods and views of an abstract Mapping. */
#include "airflow/objects/mapping.h"

#include "airflow/objects/model.h"
#include "value/containers.h"
#include "value/iterator.h"
#include "value/ops.h"
#include "value/str.h"

typedef struct {
    Object object;
    Value mapping;
} View;

static const Class KEYS_VIEW, ITEMS_VIEW, VALUES_VIEW;

static Value view_new(Vm *vm, const Class *type, Value mapping) {
    View *view = is_failed(mapping) ? NULL : object_new(vm, type, sizeof *view);
    if (view) {
        view->mapping = mapping;
    }
    return object_value(view);
}

static Value mapping_of(Value view) {
    return ((const View *)view.object)->mapping;
}

static Value view_repr(Vm *vm, Value self) {
    Buffer out = {vm};
    buffer_printf(&out, "%s(", self.object->type->name);
    buffer_add_repr(&out, mapping_of(self));
    buffer_add_byte(&out, ')');
    return buffer_value(&out);
}

static Value view_length(Vm *vm, Value self) {
    return value_length(vm, mapping_of(self));
}

static Value view_iterate(Vm *vm, Value self) {
    if (self.object->type == &KEYS_VIEW) {
        return mapping_of(self);
    }
    Value keys = value_iterate(vm, mapping_of(self));
    Value items = list_new(vm);
    for (Value key; iterator_take(vm, keys, &key);) {
        Value pair[] = {key, value_getitem(vm, mapping_of(self), key)};
        if (is_failed(pair[1])) {
            return FAILED;
        }
        list_append(vm, items, self.object->type == &VALUES_VIEW ? pair[1] : tuple_of(vm, pair, 2));
    }
    return vm_failed(vm) ? FAILED : items;
}

static Value refuse_set_operation(Vm *vm) {
    return raise_error(vm, &UnsupportedError, "using this view as a set; apply `list` to it first");
}

static Value view_binary(Vm *vm, BinaryOp op, Value left, Value right) {
    return op == OP_SUB ? refuse_set_operation(vm) : ABSENT;
}

static Value view_compare(Vm *vm, CompareOp op, Value self, Value other) {
    return other.kind == VALUE_OBJECT ? refuse_set_operation(vm) : ABSENT;
}

static Answer keys_contain(Vm *vm, Value self, Value key) {
    return value_contains(vm, mapping_of(self), key);
}

static Answer items_contain(Vm *vm, Value self, Value item) {
    Value pair[2];
    if (!value_unpack(vm, item, pair, 2)) {
        return ANSWER_FAILED;
    }
    Value value = value_getitem(vm, mapping_of(self), pair[0]);
    return vm_catch(vm, &KeyError) ? ANSWER_NO : value_compare(vm, OP_EQ, value, pair[1]);
}

static const Class VIEW_CLASS = {
    "MappingView",
    "collections.abc",
    .private_members = "_mapping __iter__ __len__ __module__",
    .repr = view_repr,
    .length = view_length,
    .iterate = view_iterate,
};

static const Class SET_VIEW_CLASS = {
    "Set",
    "collections.abc",
    &VIEW_CLASS,
    .unsupported = "isdisjoint",
    .hash = refuse_hash,
    .binary = view_binary,
    .compare = view_compare,
};

static const Class KEYS_VIEW = {"KeysView", "collections.abc", &SET_VIEW_CLASS,
                                .contains = keys_contain};
static const Class ITEMS_VIEW = {"ItemsView", "collections.abc", &SET_VIEW_CLASS,
                                 .contains = items_contain};
static const Class VALUES_VIEW = {"ValuesView", "collections.abc", &VIEW_CLASS};

Value items_view(Vm *vm, Value mapping) {
    return view_new(vm, &ITEMS_VIEW, mapping);
}

Value values_view(Vm *vm, Value mapping) {
    return view_new(vm, &VALUES_VIEW, mapping);
}

static Value mapping_keys(Vm *vm, Value self, const Value *args) {
    return view_new(vm, &KEYS_VIEW, self);
}

static Value mapping_items(Vm *vm, Value self, const Value *args) {
    return items_view(vm, self);
}

static Value mapping_values(Vm *vm, Value self, const Value *args) {
    return values_view(vm, self);
}

static Value mapping_find(Vm *vm, Value self, Value key) {
    Value value = value_getitem(vm, self, key);
    return vm_catch(vm, &KeyError) ? ABSENT : value;
}

static Value mapping_get(Vm *vm, Value self, const Value *args) {
    return value_or(mapping_find(vm, self, args[0]), value_or(args[1], NONE));
}

static Answer mapping_contains(Vm *vm, Value self, Value key) {
    Value value = mapping_find(vm, self, key);
    if (is_failed(value)) {
        return ANSWER_FAILED;
    }
    return is_absent(value) ? ANSWER_NO : ANSWER_YES;
}

static Value mapping_reversed(Vm *vm, Value self) {
    return raise_error(vm, &TypeError, "'%s' object is not reversible", self.object->type->name);
}

static Value mapping_compare(Vm *vm, CompareOp op, Value self, Value other) {
    if ((op != OP_EQ && op != OP_NE) ||
        (other.kind != VALUE_DICT && !object_as(other, &MAPPING_CLASS))) {
        return ABSENT;
    }
    Value left = dict_new(vm);
    Value right = dict_new(vm);
    if (!dict_update(vm, left, items_view(vm, self)) ||
        !dict_update(vm, right, items_view(vm, other))) {
        return FAILED;
    }
    return answer_value(value_compare(vm, op, left, right));
}

static const Builtin MAPPING_METHODS[] = {
    {"get", "key, default?", mapping_get},
    {"keys", "", mapping_keys},
    {"items", "", mapping_items},
    {"values", "", mapping_values},
    {NULL},
};

const Class MAPPING_CLASS = {
    "Mapping",
    "collections.abc",
    .methods = MAPPING_METHODS,
    .private_members =
        "__contains__ __getitem__ __iter__ __len__ __module__ __reversed__ __slots__",
    .hash = refuse_hash,
    .reversed = mapping_reversed,
    .contains = mapping_contains,
    .compare = mapping_compare,
    .is_mapping = true,
};

/* A selection never hands out its own list, so no template can change it. */
#include "airflow/airflow2/selection.h"

#include "value/containers.h"
#include "value/number.h"
#include "value/ops.h"
#include "value/str.h"

typedef struct {
    Object object;
    Value items;
} Selection;

static Value items_of(Vm *vm, Value self) {
    return ((const Selection *)self.object)->items;
}

static Value selection_repr(Vm *vm, Value self) {
    size_t count = count_of(items_of(vm, self));
    return str_printf(vm, "LazySelectSequence([%zu item%s])", count, count == 1 ? "" : "s");
}

static Value selection_length(Vm *vm, Value self) {
    return value_length(vm, items_of(vm, self));
}

static Value selection_reversed(Vm *vm, Value self) {
    return value_reversed(vm, items_of(vm, self));
}

/* A slice with a step is turned into SQL in a way of its own. */
static Value selection_getitem(Vm *vm, Value self, Value key) {
    bool is_slice = strcmp(value_type_name(key), "slice") == 0;
    if (is_slice && !text_ends_with(text_of(value_describe(vm, key)), TEXT("None)"))) {
        return raise_error(vm, &UnsupportedError, "a slice with a step; apply `list` first");
    }
    return value_getitem(vm, items_of(vm, self), key);
}

/* It equals any sequence with the same items. */
static Value selection_compare(Vm *vm, CompareOp op, Value self, Value other) {
    other = value_unwrap(vm, other);
    bool is_sequence = other.kind == VALUE_LIST || other.kind == VALUE_TUPLE ||
                       other.kind == VALUE_STR || other.kind == VALUE_BYTES ||
                       object_as(other, self.object->type) ||
                       strcmp(value_type_name(other), "range") == 0;
    if ((op != OP_EQ && op != OP_NE) || !is_sequence) {
        return ABSENT;
    }
    return answer_value(value_compare(vm, op, items_of(vm, self), list_from(vm, other)));
}

static Value selection_count(Vm *vm, Value self, const Value *args) {
    return value_invoke(vm, items_of(vm, self), "count", args, 1);
}

static Value selection_index(Vm *vm, Value self, const Value *args) {
    const Value given[] = {args[0], value_or(args[1], int_value(0)),
                           is_given(args[2]) ? args[2] : selection_length(vm, self)};
    return value_invoke(vm, items_of(vm, self), "index", given, COUNT_OF(given));
}

static const Builtin METHODS[] = {
    {"count", "value", selection_count},
    {"index", "value, start?, stop?", selection_index},
    {NULL},
};

static const Class SELECTION_CLASS = {
    "LazySelectSequence",
    "airflow.utils.db",
    .methods = METHODS,
    .unsupported = "from_select()",
    .private_members = "_len _select_asc _select_desc _session",
    .getitem = selection_getitem,
    .repr = selection_repr,
    .hash = refuse_hash,
    .length = selection_length,
    .iterate = items_of,
    .reversed = selection_reversed,
    .compare = selection_compare,
};

Value selection_new(Vm *vm, Value items) {
    Selection *selection =
        vm_failed(vm) ? NULL : object_new(vm, &SELECTION_CLASS, sizeof *selection);
    if (selection) {
        selection->items = items;
    }
    return object_value(selection);
}

Value selection_items(Value value) {
    const Selection *selection = object_as(value, &SELECTION_CLASS);
    return selection ? selection->items : value;
}

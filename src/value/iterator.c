/* Iteration: iter(), next() and reversed() on any value, and the lazy iterators made in C. */
#include "value/classes.h"

static Value iterator_next(Vm *vm, Value self) {
    Iterator *iterator = (Iterator *)self.object;
    if (!iterator->step) {
        return ABSENT;
    }
    if (!vm_enter(vm)) { /* iterators can be stacked without end */
        return FAILED;
    }
    Value item = iterator->step(vm, iterator);
    vm_leave(vm);
    if (is_absent(item) || is_failed(item)) {
        iterator->step = NULL;
    }
    return item;
}

const Class ITERATOR_CLASS = {"iterator", .private_members = "__iter__ __next__",
                              .next = iterator_next};

const Class GENERATOR_CLASS = {
    "generator",
    .base = &ITERATOR_CLASS,
    .unsupported = "close gi_code gi_frame gi_running gi_suspended gi_yieldfrom send throw",
    .private_members = "__del__ __name__ __qualname__",
};

void *iterator_new(Vm *vm, const Class *type, IteratorStep step, size_t size) {
    Iterator *iterator = object_new(vm, type, size);
    if (iterator) {
        iterator->step = step;
    }
    return iterator;
}

typedef struct {
    Iterator iterator;
    Value sequence;
    int64_t index;
    int64_t step;
} Indexer;

static Value next_by_index(Vm *vm, void *state) {
    Indexer *indexer = state;
    Value sequence = indexer->sequence;
    int64_t index = indexer->index;
    indexer->index += indexer->step;
    if (index < 0) {
        return ABSENT;
    }
    if (sequence.kind == VALUE_LIST || sequence.kind == VALUE_TUPLE) {
        return (size_t)index < sequence.list->length ? sequence.list->items[index] : ABSENT;
    }
    Value item = value_getitem(vm, sequence, int_value(index));
    return is_failed(item) && vm_catch(vm, &IndexError) ? ABSENT : item;
}

Value iterator_by_index(Vm *vm, const Class *type, Value sequence, int64_t start, int64_t step) {
    Indexer *indexer = iterator_new(vm, type, next_by_index, sizeof *indexer);
    if (indexer) {
        *indexer = (Indexer){indexer->iterator, sequence, start, step};
    }
    return object_value(indexer);
}

static bool is_iterator(Value value) {
    return value.kind == VALUE_OBJECT && CLASS_WITH(value.object->type, next);
}

Value value_iterate(Vm *vm, Value value) {
    Value inner = value;
    const Class *type = RESOLVE(vm, &inner, iterate);
    if (type) {
        Value iterable = type->iterate(vm, inner);
        return is_iterator(iterable) ? iterable : value_iterate(vm, iterable);
    }
    if (is_iterator(inner)) {
        return inner;
    }
    if (RESOLVE(vm, &value, getitem)) {
        return iterator_by_index(vm, &ITERATOR_CLASS, value, 0, 1);
    }
    return raise_for_type(vm, "'%s' object is not iterable", value);
}

Value value_reversed(Vm *vm, Value value) {
    static const Class TYPE = {"reversed", .base = &ITERATOR_CLASS};
    Value inner = value;
    const Class *type = RESOLVE(vm, &inner, reversed);
    if (type) {
        return type->reversed(vm, inner);
    }
    if (!RESOLVE(vm, &value, getitem) || class_of(value)->is_mapping) {
        return raise_for_type(vm, "'%s' object is not reversible", value);
    }
    Value length = value_length(vm, value);
    return is_failed(length) ? FAILED : iterator_by_index(vm, &TYPE, value, length.integer - 1, -1);
}

Value value_next(Vm *vm, Value iterator) {
    const Class *type = RESOLVE(vm, &iterator, next);
    if (!type) {
        return raise_for_type(vm, "'%s' object is not an iterator", iterator);
    }
    return vm_spend(vm, 1) ? type->next(vm, iterator) : FAILED;
}

bool iterator_take(Vm *vm, Value iterator, Value *item) {
    *item = vm_failed(vm) ? FAILED : value_next(vm, iterator);
    return !is_absent(*item) && !is_failed(*item);
}

bool value_unpack(Vm *vm, Value iterable, Value *items, size_t count) {
    if (iterable.kind == VALUE_TUPLE && count && iterable.list->length == count) {
        memcpy(items, iterable.list->items, count * sizeof *items);
        return true;
    }
    Value iterator = value_iterate(vm, iterable);
    for (size_t at = 0; at < count; at++) {
        if (!iterator_take(vm, iterator, &items[at])) {
            return vm_fail(vm, &ValueError, "not enough values to unpack (expected %zu, got %zu)",
                           count, at);
        }
    }
    Value extra;
    if (iterator_take(vm, iterator, &extra)) {
        return vm_fail(vm, &ValueError, "too many values to unpack (expected %zu)", count);
    }
    return !vm_failed(vm);
}

/* Where the items of lists and tuples are kept.
 *
 * `long + short` does not copy the long operand: the sum shares its items, takes over its spare
 * room and writes there, so `all = all + [x]` in a loop takes linear memory. A slice that keeps
 * most of a list shares its items too. Of the lists that share an array, at most one has spare
 * room, and any change but appending copies first. */
#include "value/container/sequence.h"

enum { FIRST_CAPACITY = 4, SHORTEST_SHARED = 16 };

static size_t size_of_items(size_t count) {
    return count > SIZE_MAX / sizeof(Value) ? SIZE_MAX : count * sizeof(Value);
}

static void copy_values(Value *to, const Value *from, size_t count) {
    if (count) {
        memcpy(to, from, count * sizeof *to);
    }
}

Value sequence_new(Vm *vm, ValueKind kind, size_t capacity) {
    List *list = vm_alloc(vm, sizeof *list);
    Value *items = list && capacity ? vm_alloc(vm, size_of_items(capacity)) : NULL;
    if (!list || (capacity && !items)) {
        return FAILED;
    }
    *list = (List){.items = items, .capacity = capacity};
    return (Value){.kind = kind, .list = list};
}

static Value sequence_of(Vm *vm, ValueKind kind, const Value *items, size_t count) {
    Value sequence = sequence_new(vm, kind, count);
    if (is_failed(sequence)) {
        return FAILED;
    }
    for (size_t at = 0; at < count; at++) {
        if (is_failed(items[at])) {
            return FAILED;
        }
        sequence.list->items[at] = items[at];
    }
    sequence.list->length = count;
    return sequence;
}

Value list_new(Vm *vm) {
    return sequence_new(vm, VALUE_LIST, 0);
}

Value list_of(Vm *vm, const Value *items, size_t count) {
    return sequence_of(vm, VALUE_LIST, items, count);
}

Value tuple_of(Vm *vm, const Value *items, size_t count) {
    return sequence_of(vm, VALUE_TUPLE, items, count);
}

Value tuple_pair(Vm *vm, Value first, Value second) {
    return tuple_of(vm, (Value[]){first, second}, 2);
}

static bool relocate(Vm *vm, List *list, size_t headroom, size_t capacity) {
    Value *items = vm_alloc_for_copy(vm, size_of_items(headroom + capacity));
    if (!items) {
        return false;
    }
    copy_values(items + headroom, list->items, list->length);
    *list = (List){items + headroom, list->length, capacity, headroom, false, list->visits};
    return true;
}

bool list_own_items(Vm *vm, List *list) {
    return !list->shared || relocate(vm, list, 0, list->length);
}

bool list_append(Vm *vm, Value list, Value item) {
    if (is_failed(list) || is_failed(item)) {
        return false;
    }
    List *self = list.list;
    if (self->length == self->capacity &&
        !relocate(vm, self, 0, self->length ? self->length * 2 : FIRST_CAPACITY)) {
        return false;
    }
    self->items[self->length++] = item;
    return true;
}

bool list_prepend(Vm *vm, List *list, Value item) {
    if (!list->headroom && !relocate(vm, list, list->length + 1, list->length * 2)) {
        return false;
    }
    *--list->items = item;
    list->headroom--;
    list->capacity++;
    list->length++;
    return true;
}

bool list_extend(Vm *vm, Value list, Value iterable) {
    if (iterable.kind == VALUE_LIST || iterable.kind == VALUE_TUPLE) {
        size_t count = iterable.list->length; /* read once: a list can be extended by itself */
        vm_spend_ticks(vm, count);
        for (size_t at = 0; at < count && list_append(vm, list, iterable.list->items[at]); at++) {
        }
    } else {
        Value iterator = value_iterate(vm, iterable);
        for (Value item; iterator_take(vm, iterator, &item);) {
            list_append(vm, list, item);
        }
    }
    return !vm_failed(vm);
}

static Value copy_as_list(Vm *vm, const List *source) {
    Value copy = list_new(vm);
    if (is_failed(copy) || !source->length) {
        return copy;
    }
    *copy.list = (List){source->items, source->length};
    return value_if(relocate(vm, copy.list, 0, source->length), copy);
}

Value list_from(Vm *vm, Value iterable) {
    if (iterable.kind == VALUE_LIST || iterable.kind == VALUE_TUPLE) {
        return copy_as_list(vm, iterable.list);
    }
    Value list = list_new(vm);
    return value_if(list_extend(vm, list, iterable), list);
}

Value tuple_from(Vm *vm, Value iterable) {
    if (iterable.kind == VALUE_TUPLE) {
        return iterable;
    }
    Value list = list_from(vm, iterable);
    return is_failed(list) ? FAILED : (Value){.kind = VALUE_TUPLE, .list = list.list};
}

/* Starts `sum` with the items of `donor`, and room for `before` and `after` more. */
static bool start_from(Vm *vm, List *sum, List *donor, size_t before, size_t after) {
    *sum = (List){donor->items, donor->length, donor->capacity, donor->headroom, true};
    if (donor->length < SHORTEST_SHARED) {
        return relocate(vm, sum, before, donor->length + after);
    }
    if (before <= donor->headroom && after <= donor->capacity - donor->length) {
        *donor = (List){donor->items, donor->length, donor->length, 0, true, donor->visits};
        return true;
    }
    size_t slack = donor->length / 4;
    return relocate(vm, sum, before + slack, donor->length + after + slack);
}

Value sequence_concat(Vm *vm, Value left, Value right) {
    Value result = sequence_new(vm, left.kind, 0);
    bool appends = left.list->length >= right.list->length;
    List added = appends ? *right.list : *left.list;
    size_t before = appends ? 0 : added.length;
    if (is_failed(result) || !start_from(vm, result.list, appends ? left.list : right.list, before,
                                         added.length - before)) {
        return FAILED;
    }
    List *sum = result.list;
    sum->items -= before;
    sum->headroom -= before;
    sum->capacity += before;
    copy_values(sum->items + (appends ? sum->length : 0), added.items, added.length);
    sum->length += added.length;
    return result;
}

Value sequence_slice(Vm *vm, Value sequence, Selection selection) {
    List *whole = sequence.list;
    size_t count = selection.count;
    bool shares = selection.step == 1 && count >= SHORTEST_SHARED && count > whole->length / 2;
    Value part = sequence_new(vm, sequence.kind, shares ? 0 : count);
    if (shares && !is_failed(part)) {
        whole->shared = true;
        *part.list = (List){whole->items + selection.start, count, count, 0, true};
        return part;
    }
    for (size_t at = 0; at < count && !is_failed(part); at++) {
        list_append(vm, part, whole->items[selection.start + (int64_t)at * selection.step]);
    }
    return part;
}

void reverse_values(Value *values, size_t count) {
    for (size_t at = 0; at < count / 2; at++) {
        Value first = values[at];
        values[at] = values[count - 1 - at];
        values[count - 1 - at] = first;
    }
}

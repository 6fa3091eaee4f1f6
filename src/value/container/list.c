/* The classes list and tuple. Comparing items can run any code, so lengths are read afresh. */
#include "value/container/sequence.h"

static Value sequence_length(Vm *vm, Value self) {
    return int_value((int64_t)self.list->length);
}

static Value sequence_getitem(Vm *vm, Value self, Value key) {
    Selection selection;
    if (!select_positions(vm, key, self.list->length, value_type_name(self), &selection)) {
        return FAILED;
    }
    if (!selection.is_slice) {
        return self.list->items[selection.start];
    }
    return sequence_slice(vm, self, selection);
}

static Value sequence_repeat(Vm *vm, Value self, size_t times) {
    size_t length = self.list->length;
    size_t total;
    if (__builtin_mul_overflow(length, times, &total)) {
        total = SIZE_MAX;
    }
    Value result = vm_failed(vm) ? FAILED : sequence_new(vm, self.kind, total);
    for (size_t at = 0; at < total && !is_failed(result); at++) {
        list_append(vm, result, self.list->items[at % length]);
    }
    return result;
}

static Value sequence_binary(Vm *vm, BinaryOp op, Value left, Value right) {
    if (op == OP_ADD && left.kind == right.kind) {
        return sequence_concat(vm, left, right);
    }
    Value sequence;
    size_t times;
    if (op == OP_MUL && (is_repetition(vm, VALUE_LIST, left, right, &sequence, &times) ||
                         is_repetition(vm, VALUE_TUPLE, left, right, &sequence, &times))) {
        return sequence_repeat(vm, sequence, times);
    }
    return ABSENT;
}

static Value sequence_compare(Vm *vm, CompareOp op, Value self, Value other) {
    if (other.kind != self.kind || op == OP_NE) {
        return ABSENT;
    }
    const List *left = self.list;
    const List *right = other.list;
    if (op == OP_EQ && self.kind == VALUE_LIST && left->length != right->length) {
        return bool_value(false);
    }
    for (size_t at = 0; left != right && at < left->length && at < right->length; at++) {
        Value first = left->items[at];
        Value second = right->items[at];
        Answer equal = items_equal(vm, first, second);
        if (equal == ANSWER_NO && op != OP_EQ) {
            return answer_value(value_compare(vm, op, first, second));
        }
        if (equal != ANSWER_YES) {
            return answer_value(equal);
        }
    }
    return bool_value(order_satisfies(op, THREE_WAY(left->length, right->length)));
}

/* Moves `*at` to the first item before `stop` that equals `item`. */
static Answer find_item(Vm *vm, const List *list, Value item, size_t *at, size_t stop) {
    for (; *at < stop && *at < list->length; ++*at) {
        Answer equal = items_equal(vm, list->items[*at], item);
        if (equal != ANSWER_NO) {
            return equal;
        }
    }
    return ANSWER_NO;
}

static Answer sequence_contains(Vm *vm, Value self, Value item) {
    return find_item(vm, self.list, item, &(size_t){0}, SIZE_MAX);
}

static Value sequence_count(Vm *vm, Value self, const Value *args) {
    int64_t count = 0;
    for (size_t at = 0; find_item(vm, self.list, args[0], &at, SIZE_MAX) == ANSWER_YES; at++) {
        count++;
    }
    return value_if(!vm_failed(vm), int_value(count));
}

static Value sequence_index(Vm *vm, Value self, const Value *args) {
    int64_t start = 0;
    int64_t stop = INT64_MAX;
    if (is_none(args[1]) || is_none(args[2])) {
        return raise_error(vm, &TypeError,
                           "slice indices must be integers or have an __index__ method");
    }
    if (!argument_bound(vm, args[1], &start) || !argument_bound(vm, args[2], &stop)) {
        return FAILED;
    }
    size_t at = clamp_position(start, self.list->length);
    size_t end = clamp_position(stop, self.list->length);
    if (find_item(vm, self.list, args[0], &at, end) != ANSWER_YES) {
        return raise_error_with(vm, &ValueError, wrong_type(self), "%s is not in %s",
                                value_describe(vm, args[0]), value_type_name(self));
    }
    return int_value((int64_t)at);
}

static const Builtin SEQUENCE_METHODS[] = {
    {"count", "value, /", sequence_count},
    {"index", "value, start?, stop?, /", sequence_index},
    {NULL},
};

static const Class SEQUENCE_CLASS = {
    "sequence",
    .methods = SEQUENCE_METHODS,
    .private_members = "__add__ __class_getitem__ __contains__ __getitem__ __iter__ __len__ "
                       "__mul__ __rmul__",
    .getitem = sequence_getitem,
    .repr = builtin_repr,
    .length = sequence_length,
    .contains = sequence_contains,
    .binary = sequence_binary,
    .compare = sequence_compare,
};

static Value tuple_iterate(Vm *vm, Value self) {
    static const Class TYPE = {"tuple_iterator", .base = &ITERATOR_CLASS};
    return iterator_by_index(vm, &TYPE, self, 0, 1);
}

static Value tuple_hash(Vm *vm, Value self) {
    if (!vm_spend(vm, self.list->length) || !vm_enter(vm)) {
        return FAILED;
    }
    uint64_t state[2] = {self.list->length};
    for (size_t at = 0; at < self.list->length && !vm_failed(vm); at++) {
        state[1] = (uint64_t)value_hash(vm, self.list->items[at]).integer;
        state[0] = hash_bytes((Text){(const char *)state, sizeof state});
    }
    vm_leave(vm);
    return value_if(!vm_failed(vm), int_value((int64_t)state[0]));
}

const Class TUPLE_CLASS = {"tuple", .base = &SEQUENCE_CLASS, .private_members = "__getnewargs__",
                           .hash = tuple_hash, .iterate = tuple_iterate};

static Value list_iterate(Vm *vm, Value self) {
    static const Class TYPE = {"list_iterator", .base = &ITERATOR_CLASS};
    return iterator_by_index(vm, &TYPE, self, 0, 1);
}

static Value list_reversed(Vm *vm, Value self) {
    static const Class TYPE = {"list_reverseiterator", .base = &ITERATOR_CLASS};
    return iterator_by_index(vm, &TYPE, self, (int64_t)self.list->length - 1, -1);
}

static Value method_append(Vm *vm, Value self, const Value *args) {
    return value_if(list_append(vm, self, args[0]), NONE);
}

static Value method_extend(Vm *vm, Value self, const Value *args) {
    return value_if(list_extend(vm, self, args[0]), NONE);
}

/* Moving an item is much cheaper than scanning its size in text. */
static bool move_items(Vm *vm, Value *to, const Value *from, size_t count) {
    memmove(to, from, count * sizeof *to);
    return spend_on_bytes(vm, count / 2);
}

static Value method_insert(Vm *vm, Value self, const Value *args) {
    List *list = self.list;
    int64_t position = 0;
    if (!argument_int(vm, args[0], &position)) {
        return FAILED;
    }
    size_t at = clamp_position(position, list->length);
    if (at == 0) {
        return value_if(list_prepend(vm, list, args[1]), NONE);
    }
    if (!list_own_items(vm, list) || !list_append(vm, self, NONE) ||
        !move_items(vm, list->items + at + 1, list->items + at, list->length - 1 - at)) {
        return FAILED;
    }
    list->items[at] = args[1];
    return NONE;
}

static Value remove_at(Vm *vm, List *list, size_t at) {
    Value item = list->items[at];
    if (at == 0) { /* a queue: the front is dropped without moving the rest */
        size_t headroom = list->shared ? 0 : list->headroom + 1;
        *list = (List){list->items + 1, list->length - 1, list->capacity - 1,
                       headroom,        list->shared,     list->visits};
        return item;
    }
    if (!list_own_items(vm, list)) {
        return FAILED;
    }
    list->length--;
    return value_if(move_items(vm, list->items + at, list->items + at + 1, list->length - at),
                    item);
}

static Value method_pop(Vm *vm, Value self, const Value *args) {
    int64_t position = -1;
    Selection selection;
    if (!argument_int(vm, args[0], &position)) {
        return FAILED;
    }
    if (!self.list->length) {
        return raise_error(vm, &IndexError, "pop from empty list");
    }
    if (!select_positions(vm, int_value(position), self.list->length, "pop", &selection)) {
        return FAILED;
    }
    return remove_at(vm, self.list, (size_t)selection.start);
}

static Value method_remove(Vm *vm, Value self, const Value *args) {
    size_t at = 0;
    if (find_item(vm, self.list, args[0], &at, SIZE_MAX) != ANSWER_YES || at >= self.list->length) {
        return raise_error(vm, &ValueError, "list.remove(x): x not in list");
    }
    return value_if(!is_failed(remove_at(vm, self.list, at)), NONE);
}

static Value method_clear(Vm *vm, Value self, const Value *args) {
    *self.list = (List){.visits = self.list->visits};
    return NONE;
}

static Value method_copy(Vm *vm, Value self, const Value *args) {
    return list_from(vm, self);
}

static Value method_reverse(Vm *vm, Value self, const Value *args) {
    if (!list_own_items(vm, self.list) || !spend_on_bytes(vm, self.list->length * sizeof self)) {
        return FAILED;
    }
    reverse_values(self.list->items, self.list->length);
    return NONE;
}

static Value sort_keys(Vm *vm, Value list, Value function) {
    Value keys = list_new(vm);
    Value iterator = value_iterate(vm, list);
    for (Value item; iterator_take(vm, iterator, &item);) {
        list_append(vm, keys, value_call(vm, function, &(Arguments){&item, 1}));
    }
    return value_if(!vm_failed(vm), keys);
}

static Value method_sort(Vm *vm, Value self, const Value *args) {
    int reverse = 0;
    if (!argument_c_int(vm, args[1], &reverse)) {
        return FAILED;
    }
    Value keys = is_given(args[0]) ? sort_keys(vm, self, args[0]) : ABSENT;
    return value_if(list_sort(vm, self, keys, reverse != 0), NONE);
}

static const Builtin LIST_METHODS[] = {
    {"append", "object, /", method_append},
    {"clear", "", method_clear},
    {"copy", "", method_copy},
    {"extend", "iterable, /", method_extend},
    {"insert", "index, object, /", method_insert},
    {"pop", "index?, /", method_pop},
    {"remove", "value, /", method_remove},
    {"reverse", "", method_reverse},
    {"sort", "*, key?, reverse?", method_sort},
    {NULL},
};

const Class LIST_CLASS = {
    "list",
    .base = &SEQUENCE_CLASS,
    .methods = LIST_METHODS,
    .private_members = "__delitem__ __iadd__ __imul__ __reversed__ __setitem__",
    .iterate = list_iterate,
    .reversed = list_reversed,
};

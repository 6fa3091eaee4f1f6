/* The class range. Its bounds fit in 64 bits. */
#include "value/range.h"

#include <inttypes.h>

#include "value/container/sequence.h"

typedef struct {
    Object object;
    int64_t start;
    int64_t stop;
    int64_t step;
    uint64_t count;
} Range;

static const Range *range_in(Value self) {
    return (const Range *)self.object;
}

static Value refuse_huge(Vm *vm) {
    return raise_error(vm, &UnsupportedError, "a range past 64 bits is not supported");
}

static Value range_new(Vm *vm, Value start, Value stop, Value step) {
    if (start.kind == VALUE_BIGINT || stop.kind == VALUE_BIGINT || step.kind == VALUE_BIGINT) {
        return refuse_huge(vm);
    }
    Range *range = vm_failed(vm) ? NULL : object_new(vm, &RANGE_CLASS, sizeof *range);
    if (range) {
        *range = (Range){range->object, start.integer, stop.integer, step.integer,
                         count_steps(start.integer, stop.integer, step.integer)};
    }
    return object_value(range);
}

Value range_of(Vm *vm, const Value *arguments, size_t count) {
    Value bounds[] = {int_value(0), int_value(0), int_value(1)};
    if (count < 1 || count > COUNT_OF(bounds)) {
        return raise_error(vm, &TypeError, "range expected 1 to 3 arguments, got %zu", count);
    }
    for (size_t at = 0; at < count; at++) {
        Value bound = value_unwrap(vm, arguments[at]);
        if (!is_integer(bound)) {
            return raise_for_type(vm, "'%s' object cannot be interpreted as an integer", bound);
        }
        bounds[count == 1 ? 1 : at] = bound;
    }
    if (int_sign(bounds[2]) == 0) {
        return raise_error(vm, &ValueError, "range() arg 3 must not be zero");
    }
    return range_new(vm, bounds[0], bounds[1], bounds[2]);
}

static Value range_length(Vm *vm, Value self) {
    if (range_in(self)->count > INT64_MAX) {
        return raise_error(vm, &OverflowError, "Python int too large to convert to C ssize_t");
    }
    return int_value((int64_t)range_in(self)->count);
}

static Value item_at(const Range *range, uint64_t position) {
    return int_value((int64_t)((uint64_t)range->start + position * (uint64_t)range->step));
}

/* A slice's bounds may lie outside the range, and so outside 64 bits. */
static Value bound_at(Vm *vm, const Range *range, int64_t position) {
    Value distance = value_binary(vm, OP_MUL, int_value(position), int_value(range->step));
    return value_binary(vm, OP_ADD, int_value(range->start), distance);
}

static Value range_getitem(Vm *vm, Value self, Value key) {
    const Range *range = range_in(self);
    Selection selection;
    if (is_failed(range_length(vm, self)) ||
        !select_positions(vm, key, range->count, "range", &selection)) {
        return FAILED;
    }
    if (!selection.is_slice) {
        return item_at(range, (uint64_t)selection.start);
    }
    if (selection.step == INT64_MAX || selection.step == -INT64_MAX) { /* it was clamped */
        return refuse_huge(vm);
    }
    return range_new(vm, bound_at(vm, range, selection.start), bound_at(vm, range, selection.stop),
                     value_binary(vm, OP_MUL, int_value(selection.step), int_value(range->step)));
}

typedef struct {
    Iterator iterator;
    const Range *range;
    uint64_t taken;
} Counter;

static Value next_number(Vm *vm, void *state) {
    Counter *counter = state;
    return counter->taken < counter->range->count ? item_at(counter->range, counter->taken++)
                                                  : ABSENT;
}

static Value range_iterate(Vm *vm, Value self) {
    static const Class TYPE = {"range_iterator", .base = &ITERATOR_CLASS};
    Counter *counter = iterator_new(vm, &TYPE, next_number, sizeof *counter);
    if (counter) {
        counter->range = range_in(self);
    }
    return object_value(counter);
}

/* Where `item` is, or absent. */
static Value position_of(Vm *vm, Value self, Value item) {
    const Range *range = range_in(self);
    if (item.kind == VALUE_INT) {
        uint64_t position = count_steps(range->start, item.integer, range->step);
        bool found = position < range->count && item_at(range, position).integer == item.integer;
        return found ? int_value((int64_t)position) : ABSENT;
    }
    for (uint64_t position = 0; position < range->count; position++) {
        Answer equal = items_equal(vm, item_at(range, position), item);
        if (equal != ANSWER_NO) {
            return value_if(equal == ANSWER_YES, int_value((int64_t)position));
        }
    }
    return ABSENT;
}

static Answer range_contains(Vm *vm, Value self, Value item) {
    Value position = position_of(vm, self, item);
    return is_failed(position) ? ANSWER_FAILED : answer_of(!is_absent(position));
}

static Value method_count(Vm *vm, Value self, const Value *args) {
    return value_int(vm, answer_value(range_contains(vm, self, args[0])), ABSENT);
}

static Value method_index(Vm *vm, Value self, const Value *args) {
    Value position = position_of(vm, self, args[0]);
    if (is_absent(position)) {
        return raise_error(vm, &ValueError, "%s is not in range", value_describe(vm, args[0]));
    }
    return position;
}

static Value range_compare(Vm *vm, CompareOp op, Value self, Value other) {
    const Range *left = range_in(self);
    const Range *right = object_as(other, &RANGE_CLASS);
    if (op != OP_EQ || !right) {
        return ABSENT;
    }
    return bool_value(left->count == right->count &&
                      (!left->count || left->start == right->start) &&
                      (left->count < 2 || left->step == right->step));
}

static Value range_hash(Vm *vm, Value self) {
    const Range *range = range_in(self);
    return int_value(range->count ? range->start ^ (int64_t)(range->count << 32) : 0);
}

static Value range_repr(Vm *vm, Value self) {
    const Range *range = range_in(self);
    if (range->step == 1) {
        return str_printf(vm, "range(%" PRId64 ", %" PRId64 ")", range->start, range->stop);
    }
    return str_printf(vm, "range(%" PRId64 ", %" PRId64 ", %" PRId64 ")", range->start, range->stop,
                      range->step);
}

static Value get_start(Vm *vm, Value self) {
    return int_value(range_in(self)->start);
}

static Value get_stop(Vm *vm, Value self) {
    return int_value(range_in(self)->stop);
}

static Value get_step(Vm *vm, Value self) {
    return int_value(range_in(self)->step);
}

static const Property RANGE_PROPERTIES[] = {
    {"start", get_start},
    {"step", get_step},
    {"stop", get_stop},
    {NULL},
};

static const Builtin RANGE_METHODS[] = {
    {"count", "value, /", method_count},
    {"index", "value, /", method_index},
    {NULL},
};

const Class RANGE_CLASS = {
    "range",
    .properties = RANGE_PROPERTIES,
    .methods = RANGE_METHODS,
    .private_members = "__bool__ __contains__ __getitem__ __iter__ __len__ __reversed__",
    .getitem = range_getitem,
    .repr = range_repr,
    .hash = range_hash,
    .length = range_length,
    .iterate = range_iterate,
    .contains = range_contains,
    .compare = range_compare,
};

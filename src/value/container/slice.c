/* Subscripts: turning an index or a slice into positions in a sequence. */
#include "value/container/sequence.h"

typedef struct {
    Object object;
    Value start;
    Value stop;
    Value step;
} Slice;

static Value slice_repr(Vm *vm, Value self) {
    const Slice *slice = (const Slice *)self.object;
    Buffer out = {vm};
    buffer_add(&out, TEXT("slice"));
    buffer_add_repr(&out, tuple_of(vm, (Value[]){slice->start, slice->stop, slice->step}, 3));
    return buffer_value(&out);
}

static const Class SLICE_CLASS = {"slice", .unsupported = "indices start step stop",
                                  .repr = slice_repr, .hash = refuse_hash};

Value slice_new(Vm *vm, Value start, Value stop, Value step) {
    Slice *slice = vm_failed(vm) ? NULL : object_new(vm, &SLICE_CLASS, sizeof *slice);
    if (slice) {
        *slice = (Slice){slice->object, start, stop, step};
    }
    return object_value(slice);
}

bool argument_bound(Vm *vm, Value argument, int64_t *out) {
    if (!is_given(argument)) {
        return true;
    }
    Value bound = value_unwrap(vm, argument);
    if (!is_integer(bound)) {
        return vm_fail(vm, &TypeError,
                       "slice indices must be integers or None or have an __index__ method");
    }
    bool is_huge = bound.kind == VALUE_BIGINT || bound.integer == INT64_MIN;
    *out = is_huge ? int_sign(bound) * INT64_MAX : bound.integer;
    return true;
}

size_t clamp_position(int64_t position, size_t length) {
    if (position < 0) {
        position += (int64_t)length;
    }
    return position < 0 ? 0 : (size_t)position > length ? length : (size_t)position;
}

uint64_t count_steps(int64_t start, int64_t stop, int64_t step) {
    if (step > 0) {
        return start < stop ? ((uint64_t)stop - (uint64_t)start - 1) / (uint64_t)step + 1 : 0;
    }
    return start > stop ? ((uint64_t)start - (uint64_t)stop - 1) / -(uint64_t)step + 1 : 0;
}

/* Going backwards, bounds run from the last item down to -1. */
static int64_t clamp_bound(int64_t bound, int64_t length, bool backwards) {
    if (bound < 0) {
        bound += length;
    }
    return bound < 0 ? -backwards : bound >= length ? length - backwards : bound;
}

static bool select_slice(Vm *vm, const Slice *slice, int64_t length, Selection *out) {
    int64_t step = 1;
    if (!argument_bound(vm, slice->step, &step)) {
        return false;
    }
    if (step == 0) {
        return vm_fail(vm, &ValueError, "slice step cannot be zero");
    }
    int64_t start = step < 0 ? INT64_MAX : 0;
    int64_t stop = step < 0 ? INT64_MIN : INT64_MAX;
    if (!argument_bound(vm, slice->start, &start) || !argument_bound(vm, slice->stop, &stop)) {
        return false;
    }
    start = clamp_bound(start, length, step < 0);
    stop = clamp_bound(stop, length, step < 0);
    *out = (Selection){true, start, stop, step, count_steps(start, stop, step)};
    return true;
}

bool select_positions(Vm *vm, Value key, size_t length, const char *noun, Selection *out) {
    *out = (Selection){0};
    const Slice *slice = object_as(key, &SLICE_CLASS);
    if (slice) {
        return select_slice(vm, slice, (int64_t)length, out);
    }
    Value index = value_unwrap(vm, key);
    if (!is_integer(index)) {
        return vm_fail_with(vm, &TypeError, wrong_type(key),
                            "%s indices must be integers or slices, not %s", noun,
                            value_type_name(key));
    }
    int64_t position = index.kind == VALUE_BIGINT ? INT64_MAX : index.integer;
    if (position < 0) {
        position += (int64_t)length;
    }
    if (position < 0 || (size_t)position >= length) {
        return vm_fail(vm, &IndexError, "%s index out of range", noun);
    }
    *out = (Selection){false, position, position + 1, 1, 1};
    return true;
}

bool is_repetition(Vm *vm, ValueKind kind, Value left, Value right, Value *sequence,
                   size_t *count) {
    *sequence = left.kind == kind ? left : right;
    Value factor = left.kind == kind ? right : left;
    if (sequence->kind != kind || !is_integer(factor)) {
        return false;
    }
    int64_t times = 0;
    argument_int(vm, factor, &times);
    *count = times < 0 ? 0 : (size_t)times;
    return true;
}

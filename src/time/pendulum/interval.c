/* pendulum's Interval. Its length is elapsed time, while its parts are counted on the calendar. */
#include "time/pendulum/interval.h"

#include <stdlib.h>

#include "time/numbers.h"
#include "time/pendulum/difference.h"
#include "time/pendulum/moments.h"
#include "value/containers.h"
#include "value/iterator.h"
#include "value/str.h"

typedef struct {
    Duration duration;
    Moment start, end;
    bool absolute;
    int64_t calendar_days;
} Interval;

static Interval *interval_in(Value value) {
    return object_as(value, &INTERVAL_CLASS);
}

static bool is_after(Vm *vm, Moment a, Moment b) {
    return holds(vm, object_value(&a), OP_GT, object_value(&b));
}

static bool set_length(Vm *vm, Interval *interval, Moment start, Moment end) {
    if (!start.tz != !end.tz) {
        return vm_fail(vm, &TypeError, "can't compare offset-naive and offset-aware datetimes");
    }
    if (tz_same(start.tz, end.tz) &&
        !(wall_is_valid(moment_instant(start)) && wall_is_valid(moment_instant(end)))) {
        return vm_fail(vm, &OverflowError, "date value out of range");
    }
    int64_t micros = moment_instant(end) - moment_instant(start);
    if (interval->absolute && is_after(vm, start, end)) {
        micros = -micros;
    }
    Value seconds = value_binary(vm, OP_DIV, int_value(micros), int_value(MICROS_PER_SECOND));
    return duration_set(vm, &interval->duration, (Value[UNIT_COUNT]){[UNIT_SECONDS] = seconds});
}

/* pendulum counts between plain copies of its own objects, which lose their fold. */
static Moment plain_copy(Moment moment) {
    return (Moment){
        {moment_has_clock(moment) ? &DATETIME_CLASS : &DATE_CLASS}, moment.wall, moment.tz};
}

static void set_parts(Interval *interval, Moment start, Moment end) {
    Difference difference = calendar_difference(start, end);
    int64_t *parts = interval->duration.parts;
    const Civil *counts = &difference.counts;
    parts[UNIT_YEARS] = counts->year;
    parts[UNIT_MONTHS] = counts->month;
    parts[UNIT_WEEKS] = counts->day / 7;
    parts[UNIT_DAYS] = (int64_t)abs(counts->day % 7) * (interval->duration.days < 0 ? -1 : 1);
    parts[UNIT_HOURS] = counts->hour;
    parts[UNIT_MINUTES] = counts->minute;
    interval->calendar_days = difference.total_days;
}

Value interval_new(Vm *vm, Moment start, Moment end, bool absolute) {
    Interval *interval = object_new(vm, &INTERVAL_CLASS, sizeof *interval);
    if (!interval) {
        return FAILED;
    }
    interval->absolute = absolute;
    Moment counted_end = plain_copy(end);
    if (!set_length(vm, interval, start, end)) {
        return FAILED;
    }
    if (end.object.type == &DATETIME_CLASS) {
        argument_instance(vm, object_value((Moment[]){end}), ABSENT, &end);
        counted_end = end;
    }
    interval->duration.invert = is_after(vm, start, end);
    bool swap = absolute && interval->duration.invert;
    interval->start = swap ? end : start;
    interval->end = swap ? start : end;
    set_parts(interval, swap ? counted_end : plain_copy(start),
              swap ? plain_copy(start) : counted_end);
    return vm_failed(vm) ? FAILED : object_value(interval);
}

static Value get_start(Vm *vm, Value self) {
    return object_value(&interval_in(self)->start);
}

static Value get_end(Vm *vm, Value self) {
    return object_value(&interval_in(self)->end);
}

static Value get_days(Vm *vm, Value self) {
    return int_value(duration_in(self)->days);
}

static Value in_years(Vm *vm, Value self, const Value *args) {
    return int_value(duration_in(self)->parts[UNIT_YEARS]);
}

static Value in_months(Vm *vm, Value self, const Value *args) {
    const int64_t *parts = duration_in(self)->parts;
    return int_value(parts[UNIT_YEARS] * 12 + parts[UNIT_MONTHS]);
}

static Value in_weeks(Vm *vm, Value self, const Value *args) {
    return int_value(interval_in(self)->calendar_days / 7);
}

static Value in_days(Vm *vm, Value self, const Value *args) {
    return int_value(interval_in(self)->calendar_days);
}

static Value as_duration(Vm *vm, Value self, const Value *args) {
    return duration_of_seconds(vm, &DURATION_CLASS, duration_in(self)->total_seconds);
}

/* Each step is measured from the start, so a range of months from the 31st returns to it. */
typedef struct {
    Iterator iterator;
    Value interval, unit, amount;
    Value distance; /* absent before the first item */
} Range;

static Value next_in_range(Vm *vm, void *state) {
    Range *range = state;
    const Interval *interval = interval_in(range->interval);
    bool backwards = interval->duration.invert && !interval->absolute;
    Value item = get_start(vm, range->interval);
    if (is_absent(range->distance)) {
        range->distance = range->amount;
    } else {
        Keyword step = {TEXT(""), range->distance};
        if (!argument_text(vm, range->unit, &step.name)) {
            return FAILED;
        }
        item = value_call_method(vm, item, backwards ? TEXT("subtract") : TEXT("add"),
                                 &(Arguments){.keywords = &step, .keyword_count = 1});
        range->distance = sum_of(vm, range->distance, range->amount);
    }
    bool inside = holds(vm, item, backwards ? OP_GE : OP_LE, get_end(vm, range->interval));
    return vm_failed(vm) ? FAILED : inside ? item : ABSENT;
}

static Value interval_range(Vm *vm, Value self, const Value *args) {
    Range *range = iterator_new(vm, &GENERATOR_CLASS, next_in_range, sizeof *range);
    if (range) {
        range->interval = self;
        range->unit = args[0];
        range->amount = value_or(args[1], int_value(1));
    }
    return object_value(range);
}

static Value interval_iterate(Vm *vm, Value self) {
    return interval_range(vm, self, (Value[]){STR("days"), ABSENT});
}

static Answer interval_contains(Vm *vm, Value self, Value item) {
    Answer started = value_compare(vm, OP_LE, get_start(vm, self), item);
    return started == ANSWER_YES ? value_compare(vm, OP_LE, item, get_end(vm, self)) : started;
}

static Value interval_repr(Vm *vm, Value self) {
    Buffer out = {vm};
    buffer_add_string(&out, "<Interval [");
    buffer_add_str(&out, get_start(vm, self));
    buffer_add_string(&out, " -> ");
    buffer_add_str(&out, get_end(vm, self));
    buffer_add_string(&out, "]>");
    return buffer_value(&out);
}

static Value identity_of(Vm *vm, Value self) {
    const Value items[] = {get_start(vm, self), get_end(vm, self),
                           bool_value(interval_in(self)->absolute)};
    return tuple_of(vm, items, COUNT_OF(items));
}

static Value interval_hash(Vm *vm, Value self) {
    return value_hash(vm, identity_of(vm, self));
}

static Value interval_compare(Vm *vm, CompareOp op, Value self, Value other) {
    if (interval_in(other) && (op == OP_EQ || op == OP_NE)) {
        return answer_value(value_compare(vm, op, identity_of(vm, self), identity_of(vm, other)));
    }
    return TIMEDELTA_CLASS.compare(vm, op, self, other);
}

static Value interval_unary(Vm *vm, UnaryOp op, Value self) {
    const Interval *interval = interval_in(self);
    if (op == OP_NEG) {
        return interval_new(vm, interval->end, interval->start, interval->absolute);
    }
    return op == OP_ABS ? interval_new(vm, interval->start, interval->end, true)
                        : TIMEDELTA_CLASS.unary(vm, op, self);
}

static const Property PROPERTIES[] = {
    {"start", get_start},
    {"end", get_end},
    {"days", get_days},
    {NULL},
};

static const Builtin METHODS[] = {
    {"in_years", "", in_years},
    {"in_months", "", in_months},
    {"in_weeks", "", in_weeks},
    {"in_days", "", in_days},
    {"as_duration", "", as_duration},
    {"range", "unit, amount?", interval_range},
    {NULL},
};

const Class INTERVAL_CLASS = {
    "Interval",
    "pendulum.interval",
    &DURATION_CLASS,
    PROPERTIES,
    METHODS,
    .private_members = "__class_getitem__ __contains__ __iter__ __orig_bases__ __parameters__ "
                       "__slots__ _absolute _cmp _delta _end _getstate _is_protocol _start",
    .str = interval_repr,
    .repr = interval_repr,
    .hash = interval_hash,
    .iterate = interval_iterate,
    .contains = interval_contains,
    .unary = interval_unary,
    .compare = interval_compare,
};

/* pendulum's Duration: a timedelta whose parts all share one sign. It computes them from a float
 * of seconds, and so do we, since the rounding shows in long durations. */
#include "time/pendulum/duration.h"

#include <inttypes.h>
#include <math.h>

#include "time/numbers.h"
#include "time/pendulum/interval.h"
#include "time/pendulum/words.h"
#include "value/number.h"

static const char *const PART_NAMES[UNIT_COUNT] = {
    "years",        "months", "weeks", "remaining_days", "hours", "minutes", "remaining_seconds",
    "microseconds",
};

bool duration_set(Vm *vm, Duration *duration, const Value *amounts) {
    if (!timedelta_set(vm, &duration->delta, amounts)) {
        return false;
    }
    Value seconds = timedelta_seconds(vm, &duration->delta);
    if (is_failed(seconds)) {
        return false;
    }
    bool absolute = duration->delta.object.type == &ABSOLUTE_DURATION_CLASS;
    memcpy(duration->amounts, amounts, sizeof duration->amounts);
    duration->signed_seconds = seconds.real;
    duration->total_seconds = absolute ? fabs(seconds.real) : seconds.real;
    duration->invert = seconds.real < 0;
    duration->days = (int64_t)duration->total_seconds / SECONDS_PER_DAY;
    duration->seconds = (int64_t)duration->total_seconds % SECONDS_PER_DAY;
    int64_t *parts = duration->parts;
    parts[UNIT_WEEKS] = duration->days / 7;
    parts[UNIT_DAYS] = duration->days % 7;
    parts[UNIT_HOURS] = duration->seconds / SECONDS_PER_HOUR;
    parts[UNIT_MINUTES] = duration->seconds / 60 % 60;
    parts[UNIT_SECONDS] = duration->seconds % 60;
    parts[UNIT_MICROSECONDS] = (int64_t)nearbyint(fmod(duration->total_seconds, 1) * 1e6);
    return true;
}

Value duration_new(Vm *vm, const Class *type, const Value *amounts) {
    Duration *duration = object_new(vm, type, sizeof *duration);
    return duration && duration_set(vm, duration, amounts) ? object_value(duration) : FAILED;
}

static Value duration_of(Vm *vm, const Class *type, Unit unit, Value amount) {
    Value amounts[UNIT_COUNT] = {0};
    amounts[unit] = amount;
    return duration_new(vm, type, amounts);
}

Value duration_of_seconds(Vm *vm, const Class *type, double seconds) {
    return duration_of(vm, type, UNIT_SECONDS, float_value(seconds));
}

static Value duration_getattr(Vm *vm, Value self, Text name) {
    for (size_t unit = 0; unit < UNIT_COUNT; unit++) {
        if (text_is(name, PART_NAMES[unit])) {
            return int_value(duration_in(self)->parts[unit]);
        }
    }
    return ABSENT;
}

static Value get_seconds(Vm *vm, Value self) {
    return int_value(duration_in(self)->seconds);
}

static Value get_microseconds(Vm *vm, Value self) {
    return int_value(duration_in(self)->parts[UNIT_MICROSECONDS]);
}

static Value get_invert(Vm *vm, Value self) {
    return bool_value(duration_in(self)->invert);
}

static Value get_min(Vm *vm, Value self) {
    return duration_of(vm, &DURATION_CLASS, UNIT_DAYS, int_value(-MOST_DAYS));
}

static Value get_max(Vm *vm, Value self) {
    const Value amounts[UNIT_COUNT] = {
        [UNIT_DAYS] = int_value(MOST_DAYS), [UNIT_MICROSECONDS] = int_value(MICROS_PER_DAY - 1)};
    return duration_new(vm, &DURATION_CLASS, amounts);
}

static Value get_resolution(Vm *vm, Value self) {
    return duration_of(vm, &DURATION_CLASS, UNIT_MICROSECONDS, int_value(1));
}

static Value total_seconds(Vm *vm, Value self, const Value *args) {
    return float_value(duration_in(self)->total_seconds);
}

static Value total_minutes(Vm *vm, Value self, const Value *args) {
    return float_value(duration_in(self)->total_seconds / 60);
}

static Value total_hours(Vm *vm, Value self, const Value *args) {
    return float_value(duration_in(self)->total_seconds / SECONDS_PER_HOUR);
}

static Value total_days(Vm *vm, Value self, const Value *args) {
    return float_value(duration_in(self)->total_seconds / SECONDS_PER_DAY);
}

static Value total_weeks(Vm *vm, Value self, const Value *args) {
    return float_value(total_days(vm, self, args).real / 7);
}

static Value in_seconds(Vm *vm, Value self, const Value *args) {
    return int_value((int64_t)total_seconds(vm, self, args).real);
}

static Value in_minutes(Vm *vm, Value self, const Value *args) {
    return int_value((int64_t)total_minutes(vm, self, args).real);
}

static Value in_hours(Vm *vm, Value self, const Value *args) {
    return int_value((int64_t)total_hours(vm, self, args).real);
}

static Value in_days(Vm *vm, Value self, const Value *args) {
    return int_value((int64_t)total_days(vm, self, args).real);
}

static Value in_weeks(Vm *vm, Value self, const Value *args) {
    return int_value((int64_t)total_weeks(vm, self, args).real);
}

static Value as_timedelta(Vm *vm, Value self, const Value *args) {
    return timedelta_of(vm, ABSENT, total_seconds(vm, self, args));
}

static Value in_words(Vm *vm, Value self, const Value *args) {
    bool is_interval = self.object->type == &INTERVAL_CLASS;
    return check_locale(vm, is_interval && !is_truthy(vm, args[0]) ? NONE : args[0])
               ? duration_in_words(vm, duration_in(self), value_or(args[1], STR(" ")))
               : FAILED;
}

static Value duration_str(Vm *vm, Value self) {
    return duration_in_words(vm, duration_in(self), STR(" "));
}

static Value duration_repr(Vm *vm, Value self) {
    const Duration *duration = duration_in(self);
    Buffer out = {vm};
    buffer_printf(&out, "%s(", self.object->type->name);
    const char *separator = "";
    for (size_t unit = 0; unit < UNIT_COUNT; unit++) {
        if (unit == UNIT_DAYS ? duration->days : duration->parts[unit]) {
            buffer_printf(&out, "%s%ss=%" PRId64, separator, UNIT_NAMES[unit],
                          duration->parts[unit]);
            separator = ", ";
        }
    }
    buffer_add_byte(&out, ')');
    return buffer_value(&out);
}

/* Only negation is pendulum's own; the other two give a plain timedelta. */
static Value duration_unary(Vm *vm, UnaryOp op, Value self) {
    if (op != OP_NEG) {
        return TIMEDELTA_CLASS.unary(vm, op, self);
    }
    const Duration *duration = duration_in(self);
    const Value amounts[UNIT_COUNT] = {
        [UNIT_WEEKS] = int_value(-duration->parts[UNIT_WEEKS]),
        [UNIT_DAYS] = int_value(-duration->parts[UNIT_DAYS]),
        [UNIT_SECONDS] = int_value(-duration->seconds),
        [UNIT_MICROSECONDS] = int_value(-duration->parts[UNIT_MICROSECONDS]),
    };
    return duration_new(vm, self.object->type, amounts);
}

static Value micros_of(Vm *vm, const Duration *duration) {
    Value seconds = int_value(duration->days * SECONDS_PER_DAY + duration->seconds);
    return sum_of(vm, product_of(vm, seconds, int_value(MICROS_PER_SECOND)),
                  int_value(duration->parts[UNIT_MICROSECONDS]));
}

/* An Interval's arithmetic gives plain Durations. */
static const Class *result_class(const Duration *duration) {
    const Class *type = duration->delta.object.type;
    return type == &INTERVAL_CLASS ? &DURATION_CLASS : type;
}

static Value with_delta(Vm *vm, BinaryOp op, const Duration *duration, Value other) {
    if (op == OP_ADD || op == OP_SUB) {
        Value seconds = value_binary(vm, op, float_value(duration->total_seconds),
                                     value_invoke(vm, other, "total_seconds", NULL, 0));
        return duration_of(vm, result_class(duration), UNIT_SECONDS, seconds);
    }
    if (op == OP_MUL || op == OP_POW) {
        return ABSENT;
    }
    if (!duration_in(other)) {
        return raise_error(vm, &AttributeError,
                           "'datetime.timedelta' object has no attribute '_to_microseconds'");
    }
    Value result = value_binary(vm, op, micros_of(vm, duration), micros_of(vm, duration_in(other)));
    return op == OP_MOD ? duration_of(vm, result_class(duration), UNIT_MICROSECONDS, result)
                        : result;
}

static Value with_number(Vm *vm, BinaryOp op, const Duration *duration, Value number) {
    const Class *type = result_class(duration);
    if (op == OP_MUL && is_integer(number)) {
        Value seconds = product_of(vm, float_value(duration->signed_seconds), number);
        return duration_of(vm, type, UNIT_SECONDS, seconds);
    }
    Value micros = scale_micros(vm, op, micros_of(vm, duration), number);
    return is_absent(micros) ? ABSENT : duration_of(vm, type, UNIT_MICROSECONDS, micros);
}

static Value duration_binary(Vm *vm, BinaryOp op, Value left, Value right) {
    bool reflected = !duration_in(left);
    if (reflected && op != OP_ADD && op != OP_MUL) {
        return ABSENT;
    }
    const Duration *duration = duration_in(reflected ? right : left);
    Value other = value_unwrap(vm, reflected ? left : right);
    return timedelta_in(other) ? with_delta(vm, op, duration, other)
                               : with_number(vm, op, duration, other);
}

static const Property PROPERTIES[] = {
    {"seconds", get_seconds},
    {"microseconds", get_microseconds},
    {"invert", get_invert},
    {"min", get_min},
    {"max", get_max},
    {"resolution", get_resolution},
    {NULL},
};

static const Builtin METHODS[] = {
    {"total_seconds", "", total_seconds},
    {"total_minutes", "", total_minutes},
    {"total_hours", "", total_hours},
    {"total_days", "", total_days},
    {"total_weeks", "", total_weeks},
    {"in_seconds", "", in_seconds},
    {"in_minutes", "", in_minutes},
    {"in_hours", "", in_hours},
    {"in_days", "", in_days},
    {"in_weeks", "", in_weeks},
    {"in_words", "locale?, separator?", in_words},
    {"as_timedelta", "", as_timedelta},
    {NULL},
};

const Class DURATION_CLASS = {
    "Duration",
    "pendulum.duration",
    &TIMEDELTA_CLASS,
    PROPERTIES,
    METHODS,
    .private_members = "__annotations__ __deepcopy__ __dict__ __div__ __module__ __weakref__ _d "
                       "_days _h _i _invert _m _microseconds _months _remaining_days _s _seconds "
                       "_sign _signature _to_microseconds _total _w _weeks _y _years",
    .getattr = duration_getattr,
    .str = duration_str,
    .repr = duration_repr,
    .unary = duration_unary,
    .binary = duration_binary,
};

const Class ABSOLUTE_DURATION_CLASS = {"AbsoluteDuration", "pendulum.duration", &DURATION_CLASS};

/* pendulum's Time. Its arithmetic wraps round midnight, and drops the zone. */
#include "time/numbers.h"
#include "time/pendulum/duration.h"
#include "time/pendulum/format.h"
#include "time/pendulum/moments.h"

enum { CLOCK_UNITS = UNIT_COUNT - UNIT_HOURS };

static Value time_add(Vm *vm, Value self, const Value *args) {
    return pendulum_add_arguments(vm, self, args, UNIT_HOURS, CLOCK_UNITS, 1);
}

static Value time_subtract(Vm *vm, Value self, const Value *args) {
    return pendulum_add_arguments(vm, self, args, UNIT_HOURS, CLOCK_UNITS, -1);
}

static Value shift(Vm *vm, Value self, Value delta, int sign) {
    if (!timedelta_in(delta)) {
        fail_duck_typing(vm, delta, "days");
        return FAILED;
    }
    if (is_truthy(vm, value_getattr(vm, delta, TEXT("days")))) {
        return raise_error(vm, &TypeError, "Cannot move a Time by a timedelta with days");
    }
    const Value amounts[] = {value_getattr(vm, delta, TEXT("seconds")),
                             value_getattr(vm, delta, TEXT("microseconds"))};
    return pendulum_add_arguments(vm, self, amounts, UNIT_SECONDS, COUNT_OF(amounts), sign);
}

static Value add_timedelta(Vm *vm, Value self, const Value *args) {
    return shift(vm, self, args[0], 1);
}

static Value subtract_timedelta(Vm *vm, Value self, const Value *args) {
    return shift(vm, self, args[0], -1);
}

static Value time_replace(Vm *vm, Value self, const Value *args) {
    Value given[6];
    for (size_t i = 0; i < COUNT_OF(given); i++) {
        bool unchanged = i < CLOCK_UNITS ? is_none(args[i])
                                         : i == CLOCK_UNITS && value_is(args[i], bool_value(true));
        given[i] = unchanged ? ABSENT : args[i];
    }
    Moment time = moment_of(self);
    moment_read_arguments(vm, &time, given, FIELD_HOUR);
    time.fold = false;
    return moment_value(vm, time);
}

static Value time_instance(Vm *vm, Value self, const Value *args) {
    Moment time;
    if (!argument_moment(vm, args[0], &TIME_CLASS, "tzinfo", &time)) {
        return FAILED;
    }
    Value tz = time.tz ? tz_value(time.tz) : args[1];
    time.object.type = &PENDULUM_TIME_CLASS;
    time.tz = is_none(tz) ? NULL : pendulum_tz_for(vm, tz);
    return moment_value(vm, time);
}

static Value get_resolution(Vm *vm, Value self) {
    return duration_new(vm, &DURATION_CLASS,
                        (Value[UNIT_COUNT]){[UNIT_MICROSECONDS] = int_value(1)});
}

static Value time_binary(Vm *vm, BinaryOp op, Value left, Value right) {
    const Moment *end = object_as(left, &TIME_CLASS), *start = object_as(right, &TIME_CLASS);
    if (end && timedelta_in(right) && (op == OP_ADD || op == OP_SUB)) {
        return shift(vm, left, right, op == OP_ADD ? 1 : -1);
    }
    if (!end || !start || op != OP_SUB) {
        return ABSENT;
    }
    if (start->tz || (end->tz && end->object.type == &TIME_CLASS)) {
        return raise_error(vm, &TypeError, "Cannot subtract aware times to or from Time.");
    }
    Moment from = moment_clock(*start, &PENDULUM_TIME_CLASS);
    return pendulum_diff(vm, object_value(&from), (Value[]){left, bool_value(false)});
}

static const Builtin METHODS[] = {
    {"format", "fmt, locale?", pendulum_format_method},
    {"for_json", "", pendulum_for_json},
    {"add", "hours?, minutes?, seconds?, microseconds?", time_add},
    {"subtract", "hours?, minutes?, seconds?, microseconds?", time_subtract},
    {"add_timedelta", "delta", add_timedelta},
    {"subtract_timedelta", "delta", subtract_timedelta},
    {"replace", "hour?, minute?, second?, microsecond?, tzinfo?, fold?", time_replace},
    {"diff", "dt?, abs?", pendulum_diff},
    {"diff_for_humans", "other?, absolute?, locale?", pendulum_diff_for_humans},
    {"closest", "dt1, dt2", pendulum_closer_of_two},
    {"farthest", "dt1, dt2", pendulum_farther_of_two},
    {"instance", "t, tz?", time_instance},
    {NULL},
};

const Class PENDULUM_TIME_CLASS = {
    "Time",
    "pendulum.time",
    &TIME_CLASS,
    .properties = (const Property[]){{"resolution", get_resolution}, {NULL}},
    .methods = METHODS,
    .private_members = "__add__ __annotations__ __dict__ __getnewargs__ __module__ __rsub__ "
                       "__sub__ __weakref__ _formatter _get_state",
    .repr = pendulum_repr,
    .format = pendulum_format_slot,
    .binary = time_binary,
};

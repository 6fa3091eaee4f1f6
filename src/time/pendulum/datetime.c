/* pendulum's DateTime: the type of logical_date and of the data interval's ends. */
#include "time/numbers.h"
#include "time/pendulum/datetime_strings.h"
#include "time/pendulum/interval.h"
#include "time/pendulum/moments.h"
#include "time/pendulum/navigation.h"
#include "value/containers.h"

static Value in_utc(Vm *vm, Wall wall) {
    return instant_value(vm, wall, AS_PENDULUM);
}

static Value get_min(Vm *vm, Value self) {
    return in_utc(vm, FIRST_WALL);
}

static Value get_max(Vm *vm, Value self) {
    return in_utc(vm, LAST_WALL);
}

static Value get_epoch(Vm *vm, Value self) {
    return in_utc(vm, 0);
}

static Value get_float_timestamp(Vm *vm, Value self) {
    return value_invoke(vm, self, "timestamp", NULL, 0);
}

static Value get_int_timestamp(Vm *vm, Value self) {
    int64_t seconds;
    return pendulum_timestamp(vm, moment_of(self), &seconds) ? int_value(seconds) : FAILED;
}

static Value get_offset(Vm *vm, Value self) {
    int64_t offset;
    return moment_offset(moment_of(self), &offset) ? int_value(offset / MICROS_PER_SECOND) : NONE;
}

static Value get_offset_hours(Vm *vm, Value self) {
    Value offset = get_offset(vm, self);
    return is_none(offset) ? NONE : float_value((double)offset.integer / 60 / 60);
}

static Value get_timezone(Vm *vm, Value self) {
    return tz_value(pendulum_tz_of(moment_of(self)));
}

static Value get_timezone_name(Vm *vm, Value self) {
    const Tz *tz = pendulum_tz_of(moment_of(self));
    return tz ? tz->name : NONE;
}

static Value datetime_get_offset(Vm *vm, Value self, const Value *args) {
    return get_offset(vm, self);
}

static Value is_utc(Vm *vm, Value self, const Value *args) {
    return bool_value(holds(vm, get_offset(vm, self), OP_EQ, int_value(0)));
}

/* True too when dst() is None. */
static Value is_dst(Vm *vm, Value self, const Value *args) {
    Moment moment = moment_of(self);
    return bool_value(tz_dst_flag(moment.tz, &(TzQuery){moment.wall, moment.fold}) != 0);
}

static Value datetime_date(Vm *vm, Value self, const Value *args) {
    return moment_value(vm, moment_date(moment_of(self), &PENDULUM_DATE_CLASS));
}

static Value datetime_time(Vm *vm, Value self, const Value *args) {
    return moment_value(vm, moment_clock(moment_of(self), &PENDULUM_TIME_CLASS));
}

static Value datetime_naive(Vm *vm, Value self, const Value *args) {
    return moment_value(vm, (Moment){*self.object, moment_of(self).wall});
}

/* The moment's wall time in the zone that `tz` stands for; naive for None. */
static Value placed_in(Vm *vm, Moment moment, Value tz, bool strict) {
    pendulum_localize(vm, &moment, is_none(tz) ? NULL : pendulum_tz_for(vm, tz), strict);
    return moment_value(vm, moment);
}

static Value with_fields(Vm *vm, Value self, const Value *args, CivilField first, CivilField last,
                         Value tz) {
    Moment moment = moment_of(self);
    tz = tz_value(is_given(tz) ? pendulum_tz_for(vm, tz) : pendulum_tz_of(moment));
    pendulum_read_fields(vm, &moment, args, first, last);
    return placed_in(vm, moment, tz, false);
}

static Value datetime_set(Vm *vm, Value self, const Value *args) {
    return with_fields(vm, self, args, FIELD_YEAR, FIELD_MICROSECOND, args[FIELD_COUNT]);
}

static Value datetime_on(Vm *vm, Value self, const Value *args) {
    Value date[3];
    for (size_t i = 0; i < COUNT_OF(date); i++) {
        date[i] = value_int(vm, args[i], ABSENT);
    }
    return with_fields(vm, self, date, FIELD_YEAR, FIELD_DAY, NONE);
}

static Value datetime_at(Vm *vm, Value self, const Value *args) {
    Value clock[4];
    for (size_t i = 0; i < COUNT_OF(clock); i++) {
        clock[i] = value_or(args[i], int_value(0));
    }
    return with_fields(vm, self, clock, FIELD_HOUR, FIELD_MICROSECOND, NONE);
}

static bool read_fold(Vm *vm, Moment *moment, Value fold) {
    return moment_read_arguments(vm, moment, (Value[]){ABSENT, ABSENT, fold}, FIELD_MICROSECOND);
}

static Value datetime_replace(Vm *vm, Value self, const Value *args) {
    Moment moment = moment_of(self);
    Value tz = args[FIELD_COUNT], fold = args[FIELD_COUNT + 1];
    if (is_absent(tz) || value_is(tz, bool_value(true))) {
        tz = tz_value(moment.tz);
    }
    tz = is_none(tz) ? NONE : tz_value(pendulum_tz_for(vm, tz));
    pendulum_read_fields(vm, &moment, args, FIELD_YEAR, FIELD_MICROSECOND);
    read_fold(vm, &moment, is_none(fold) ? ABSENT : fold);
    return placed_in(vm, moment, tz, false);
}

/* A naive DateTime is taken to be in the zone already. */
static Value in_timezone(Vm *vm, Value self, const Value *args) {
    Moment moment = moment_of(self);
    const Tz *tz = pendulum_tz_for(vm, args[0]);
    if (tz && !pendulum_tz_of(moment)) {
        moment.fold = true;
        pendulum_localize(vm, &moment, moment.tz ? pendulum_tz_for(vm, tz_value(moment.tz)) : tz,
                          false);
    }
    return !vm_failed(vm) && moment_convert(vm, &moment, tz) ? moment_value(vm, moment) : FAILED;
}

static Value datetime_add(Vm *vm, Value self, const Value *args) {
    return pendulum_add_arguments(vm, self, args, UNIT_YEARS, UNIT_COUNT, 1);
}

static Value datetime_subtract(Vm *vm, Value self, const Value *args) {
    return pendulum_add_arguments(vm, self, args, UNIT_YEARS, UNIT_COUNT, -1);
}

static Value datetime_average(Vm *vm, Value self, const Value *args) {
    const Duration *diff =
        duration_in(pendulum_diff(vm, self, (Value[]){args[0], bool_value(false)}));
    if (!diff) {
        return FAILED;
    }
    int64_t micros =
        (int64_t)diff->total_seconds * MICROS_PER_SECOND + diff->parts[UNIT_MICROSECONDS];
    return pendulum_add_arguments(vm, self, (Value[]){int_value(floor_divide(micros, 2))},
                                  UNIT_MICROSECONDS, 1, 1);
}

static Value choose(Vm *vm, Value self, const List *candidates, CompareOp better) {
    Moment best = moment_of(self), candidate;
    Value best_distance = ABSENT;
    for (size_t i = 0; i < candidates->length; i++) {
        if (!argument_instance(vm, candidates->items[i], ABSENT, &candidate)) {
            return FAILED;
        }
        Value distance = interval_new(vm, candidate, moment_of(self), true);
        if (is_absent(best_distance) || holds(vm, distance, better, best_distance)) {
            best = candidate;
            best_distance = distance;
        }
    }
    return is_absent(best_distance) ? raise_error(vm, &ValueError, "no dates to choose from")
                                    : moment_value(vm, best);
}

static Value datetime_closest(Vm *vm, Value self, const Value *args) {
    return choose(vm, self, args[0].list, OP_LT);
}

static Value datetime_farthest(Vm *vm, Value self, const Value *args) {
    return choose(vm, self, args[0].list, OP_GT);
}

static Value is_same_day(Vm *vm, Value self, const Value *args) {
    Moment other;
    return argument_instance(vm, args[0], ABSENT, &other)
               ? bool_value(wall_day(other.wall) == wall_day(moment_of(self).wall))
               : FAILED;
}

static Value is_anniversary(Vm *vm, Value self, const Value *args) {
    Moment other = pendulum_now_like(vm, moment_of(self));
    if (is_given(args[0]) && !argument_instance(vm, args[0], ABSENT, &other)) {
        return FAILED;
    }
    return value_invoke(vm, self, "is_birthday", (Value[]){moment_value(vm, other)}, 1);
}

static Value as_instance(Vm *vm, Value datetime, Value naive_tz) {
    Moment moment;
    return argument_instance(vm, datetime, naive_tz, &moment) ? moment_value(vm, moment) : FAILED;
}

static Value datetime_instance(Vm *vm, Value self, const Value *args) {
    return as_instance(vm, args[0], args[1]);
}

static Value datetime_create(Vm *vm, Value self, const Value *args) {
    Moment moment = {*self.object, .fold = true};
    Value tz = args[FIELD_COUNT];
    tz = is_none(tz) ? NONE : tz_value(pendulum_tz_for(vm, tz));
    moment_read_fields(vm, &moment, args, FIELD_YEAR, FIELD_MICROSECOND);
    read_fold(vm, &moment, args[FIELD_COUNT + 1]);
    return placed_in(vm, moment, tz, is_truthy(vm, args[FIELD_COUNT + 2]));
}

static Value datetime_now(Vm *vm, Value self, const Value *args) {
    const Tz *tz = pendulum_tz_for(vm, value_or(args[0], NONE));
    return moment_value(vm, moment_now(vm, self.object->type, tz));
}

static Value datetime_today(Vm *vm, Value self, const Value *args) {
    return datetime_now(vm, self, &NONE);
}

static Value datetime_utcnow(Vm *vm, Value self, const Value *args) {
    return in_utc(vm, instant_now());
}

static Value call_plain(Vm *vm, const char *class_method, const Value *args, size_t count) {
    return value_invoke(vm, constant_value(&DATETIME_TYPE), class_method, args, count);
}

static Value datetime_parse(Vm *vm, Value self, const Value *args) {
    return as_instance(vm, call_plain(vm, "strptime", args, 2), ABSENT);
}

static Value datetime_fromtimestamp(Vm *vm, Value self, const Value *args) {
    const Value arguments[] = {args[0], tz_result(pendulum_tz_for(vm, value_or(args[1], NONE)))};
    return as_instance(vm, call_plain(vm, "fromtimestamp", arguments, 2), ABSENT);
}

static Value datetime_combine(Vm *vm, Value self, const Value *args) {
    return as_instance(vm, call_plain(vm, "combine", args, 2), value_or(args[2], NONE));
}

/* A plain timedelta is elapsed time. A Duration is added as it was given, and an Interval by its
 * calendar parts, but subtracting either takes the whole length again after any years and months.
 */
static Value shift(Vm *vm, Value self, Value delta, int sign) {
    const Duration *duration = duration_in(delta);
    Value amounts[UNIT_COUNT] = {[UNIT_SECONDS] = timedelta_seconds(vm, timedelta_in(delta))};
    if (duration && sign < 0) {
        amounts[UNIT_YEARS] = int_value(duration->parts[UNIT_YEARS]);
        amounts[UNIT_MONTHS] = int_value(duration->parts[UNIT_MONTHS]);
    } else if (delta.object->type == &ABSOLUTE_DURATION_CLASS) {
        return raise_error(vm, &AttributeError,
                           "'AbsoluteDuration' object has no attribute '_signature'");
    } else if (duration) {
        bool by_parts = delta.object->type == &INTERVAL_CLASS;
        for (size_t unit = 0; unit < UNIT_COUNT; unit++) {
            amounts[unit] = by_parts ? int_value(duration->parts[unit]) : duration->amounts[unit];
        }
    }
    return pendulum_add_arguments(vm, self, amounts, UNIT_YEARS, UNIT_COUNT, sign);
}

static bool read_operand(Vm *vm, Value operand, Moment *out) {
    *out = moment_of(operand);
    if (out->object.type == &PENDULUM_DATETIME_CLASS) {
        return true;
    }
    if (out->tz) {
        return argument_instance(vm, operand, ABSENT, out);
    }
    *out = (Moment){{&PENDULUM_DATETIME_CLASS}, out->wall, NULL, true};
    return true;
}

static Value datetime_binary(Vm *vm, BinaryOp op, Value left, Value right) {
    if (timedelta_in(right) && (op == OP_ADD || op == OP_SUB)) {
        return shift(vm, left, right, op == OP_ADD ? 1 : -1);
    }
    if (timedelta_in(left) && op == OP_ADD) {
        return shift(vm, right, left, 1);
    }
    if (op != OP_SUB || !value_is_datetime(left, NULL) || !value_is_datetime(right, NULL)) {
        return ABSENT;
    }
    Moment start, end;
    return read_operand(vm, right, &start) && read_operand(vm, left, &end)
               ? interval_new(vm, start, end, false)
               : FAILED;
}

static const Property PROPERTIES[] = {
    {"int_timestamp", get_int_timestamp},
    {"float_timestamp", get_float_timestamp},
    {"timezone", get_timezone},
    {"tz", get_timezone},
    {"timezone_name", get_timezone_name},
    {"offset", get_offset},
    {"offset_hours", get_offset_hours},
    {"min", get_min},
    {"max", get_max},
    {"EPOCH", get_epoch},
    {NULL},
};

#define UNITS "years?, months?, weeks?, days?, hours?, minutes?, seconds?, microseconds?"
#define CLOCK_FIELDS "hour?, minute?, second?, microsecond?"

static const Builtin METHODS[] = {
    {"add", UNITS, datetime_add},
    {"subtract", UNITS, datetime_subtract},
    {"in_timezone", "tz", in_timezone},
    {"in_tz", "tz", in_timezone},
    {"date", "", datetime_date},
    {"time", "", datetime_time},
    {"naive", "", datetime_naive},
    {"set", "year?, month?, day?, " CLOCK_FIELDS ", tz?", datetime_set},
    {"replace", "year?, month?, day?, " CLOCK_FIELDS ", tzinfo?, fold?", datetime_replace},
    {"on", "year, month, day", datetime_on},
    {"at", "hour, minute?, second?, microsecond?", datetime_at},
    {"next", "day_of_week?, keep_time?", pendulum_next},
    {"previous", "day_of_week?, keep_time?", pendulum_previous},
    {"average", "dt?", datetime_average},
    {"closest", "*dts", datetime_closest},
    {"farthest", "*dts", datetime_farthest},
    {"get_offset", "", datetime_get_offset},
    {"is_utc", "", is_utc},
    {"is_local", "", is_utc},
    {"is_dst", "", is_dst},
    {"is_same_day", "dt", is_same_day},
    {"is_anniversary", "dt?", is_anniversary},
    {"create", "year, month, day, " CLOCK_FIELDS ", tz?, fold?, raise_on_unknown_times?",
     datetime_create},
    {"instance", "dt, tz?", datetime_instance},
    {"now", "tz?", datetime_now},
    {"utcnow", "", datetime_utcnow},
    {"today", "", datetime_today},
    {"strptime", "time, fmt", datetime_parse},
    {"fromtimestamp", "t, tz?", datetime_fromtimestamp},
    {"combine", "date, time, tzinfo?", datetime_combine},
    {NULL},
};

const Class PENDULUM_DATETIME_CLASS = {
    "DateTime",
    "pendulum.datetime",
    &PENDULUM_DATETIME_STRINGS,
    PROPERTIES,
    METHODS,
    .private_members = "_EPOCH _FORMATS __deepcopy__ __getnewargs__ _add_timedelta_ _cmp "
                       "_end_of_hour _end_of_minute _end_of_second _getstate _start_of_hour "
                       "_start_of_minute _start_of_second _to_string",
    .binary = datetime_binary,
};

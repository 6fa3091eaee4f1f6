/* What pendulum's DateTime, Date and Time do alike: set, add, and measure. */
#include "time/pendulum/moments.h"

#include <stdlib.h>

#include "time/numbers.h"
#include "time/pendulum/interval.h"
#include "time/pendulum/words.h"

bool argument_moment(Vm *vm, Value argument, const Class *type, const char *attribute,
                     Moment *out) {
    const Moment *moment = object_as(value_unwrap(vm, argument), type);
    if (!moment) {
        return fail_duck_typing(vm, argument, attribute);
    }
    *out = *moment;
    return true;
}

bool argument_instance(Vm *vm, Value argument, Value naive_tz, Moment *out) {
    if (!argument_moment(vm, argument, &DATETIME_CLASS, "tzinfo", out)) {
        return false;
    }
    Value tz = out->tz ? tz_value(out->tz) : naive_tz;
    int64_t offset = 0;
    /* Such a zone has no name for pendulum to look up, so it keeps the offset at that moment. */
    if (out->tz && out->tz->is_dateutil_2 &&
        tz_query_offset(out->tz, &(TzQuery){out->wall, out->fold}, &offset)) {
        tz = pendulum_timezone(vm, int_value(offset / MICROS_PER_SECOND));
    }
    out->object.type = &PENDULUM_DATETIME_CLASS;
    return pendulum_localize(vm, out, is_none(tz) ? NULL : pendulum_tz_for(vm, tz), false);
}

Value pendulum_instance(Vm *vm, Value value) {
    value = value_unwrap(vm, value);
    if (object_as(value, &PENDULUM_DATETIME_CLASS) || object_as(value, &PENDULUM_TIME_CLASS)) {
        return value;
    }
    const Moment *plain = object_as(value, &DATE_CLASS);
    if (plain && !moment_has_clock(*plain)) {
        return moment_value(vm, moment_date(*plain, &PENDULUM_DATE_CLASS));
    }
    Moment moment = {0};
    return argument_instance(vm, value, ABSENT, &moment) ? moment_value(vm, moment) : FAILED;
}

Value instant_value(Vm *vm, Instant instant, InstantStyle style) {
    static const Moment styles[] = {
        [AS_PENDULUM] = {{&PENDULUM_DATETIME_CLASS}, .tz = &PENDULUM_UTC},
        [AS_DATETIME] = {{&DATETIME_CLASS}, .tz = &TIMEZONE_UTC},
        [AS_PYDANTIC] = {{&DATETIME_CLASS}, .tz = &PYDANTIC_UTC},
        [AS_DATETIME_IN_PENDULUM_UTC] = {{&DATETIME_CLASS}, .tz = &PENDULUM_UTC},
    };
    Moment moment = styles[style];
    moment_set_wall(vm, &moment, instant);
    return moment_value(vm, moment);
}

Moment pendulum_now_like(Vm *vm, Moment moment) {
    const Tz *tz = pendulum_tz_of(moment);
    if (!tz && moment_has_clock(moment)) {
        tz = pendulum_tz_for(vm, NONE);
    }
    Moment now = moment_now(vm, moment.object.type, tz);
    if (!moment_has_date(moment)) {
        return moment_clock(moment_now(vm, &DATETIME_CLASS, pendulum_tz_for(vm, NONE)),
                            moment.object.type);
    }
    return moment_has_clock(moment) ? now : moment_date(now, moment.object.type);
}

bool pendulum_read_fields(Vm *vm, Moment *moment, const Value *args, CivilField first,
                          CivilField last) {
    Value given[FIELD_COUNT];
    for (size_t i = 0; i <= last - first; i++) {
        given[i] = is_none(args[i]) ? ABSENT : args[i];
    }
    return moment_read_fields(vm, moment, given, first, last);
}

bool pendulum_set(Vm *vm, Moment *moment, Civil civil) {
    if (!moment_set_civil(vm, moment, civil)) {
        return false;
    }
    if (!moment_has_clock(*moment)) {
        *moment = moment_date(*moment, moment->object.type);
    }
    return pendulum_localize(vm, moment, pendulum_tz_of(*moment), false);
}

/* A day past the end of the month that is reached becomes its last. */
static bool add_months(Vm *vm, Moment *moment, Value years, Value months) {
    Civil civil = civil_of(moment->wall);
    int month_steps = 0;
    if (!argument_c_int(vm, sum_of(vm, int_value(civil.year), years), &civil.year) ||
        (is_truthy(vm, months) && !argument_c_int(vm, months, &month_steps))) {
        return false;
    }
    int64_t year = civil.year + floor_divide(civil.month - 1 + month_steps, 12);
    civil.year = year < FIRST_YEAR || year > LAST_YEAR ? 0 : (int)year;
    civil.month = (int)floor_modulo(civil.month - 1 + month_steps, 12) + 1;
    int length = days_in_month(civil.year, civil.month);
    civil.day = civil.day < length ? civil.day : length;
    return moment_set_civil(vm, moment, civil);
}

/* Adds on the wall clock. The carries decide how a float amount is rounded. */
static bool add_to_wall(Vm *vm, Moment *moment, Value *n) {
    n[UNIT_DAYS] = sum_of(vm, n[UNIT_DAYS], product_of(vm, n[UNIT_WEEKS], int_value(7)));
    n[UNIT_WEEKS] = ABSENT;
    Timedelta step = {{&TIMEDELTA_CLASS}};
    return carry_over(vm, &n[UNIT_MICROSECONDS], &n[UNIT_SECONDS], MICROS_PER_SECOND) &&
           carry_over(vm, &n[UNIT_SECONDS], &n[UNIT_MINUTES], 60) &&
           carry_over(vm, &n[UNIT_MINUTES], &n[UNIT_HOURS], 60) &&
           carry_over(vm, &n[UNIT_HOURS], &n[UNIT_DAYS], 24) &&
           carry_over(vm, &n[UNIT_MONTHS], &n[UNIT_YEARS], 12) &&
           add_months(vm, moment, n[UNIT_YEARS], n[UNIT_MONTHS]) && timedelta_set(vm, &step, n) &&
           moment_shift(vm, moment, &step, 1);
}

/* Days and longer units move the wall clock; hours and shorter ones alone are elapsed time. */
static bool add_to_datetime(Vm *vm, Moment *moment, Value *amounts) {
    bool on_wall = false;
    for (size_t unit = UNIT_YEARS; unit <= UNIT_DAYS && !on_wall; unit++) {
        on_wall = is_truthy(vm, amounts[unit]);
    }
    const Tz *tz = pendulum_tz_of(*moment);
    if ((!on_wall && !moment_set_wall(vm, moment, moment_instant(*moment))) ||
        !add_to_wall(vm, moment, amounts)) {
        return false;
    }
    if (on_wall || !tz) {
        moment->fold = true;
        return pendulum_localize(vm, moment, tz, false);
    }
    return moment_set_wall(vm, moment, tz_wall_at(tz, moment->wall, &moment->fold));
}

bool pendulum_add(Vm *vm, Moment *moment, const Value *amounts, int sign) {
    Value signed_amounts[UNIT_COUNT];
    for (size_t unit = 0; unit < UNIT_COUNT; unit++) {
        Value amount = value_or(amounts[unit], int_value(0));
        signed_amounts[unit] = sign < 0 ? value_unary(vm, OP_NEG, amount) : amount;
    }
    if (moment_is(*moment, &DATETIME_CLASS)) {
        return add_to_datetime(vm, moment, signed_amounts);
    }
    bool added = add_to_wall(vm, moment, signed_amounts);
    if (!moment_has_date(*moment)) {
        *moment = moment_clock(*moment, moment->object.type);
    }
    return added;
}

Value pendulum_add_arguments(Vm *vm, Value self, const Value *args, Unit first, size_t count,
                             int sign) {
    Value amounts[UNIT_COUNT] = {0};
    memcpy(amounts + first, args, count * sizeof *args);
    Moment moment = moment_of(self);
    pendulum_add(vm, &moment, amounts, sign);
    return moment_value(vm, moment);
}

bool pendulum_timestamp(Vm *vm, Moment moment, int64_t *seconds) {
    *seconds = floor_divide(moment_instant(moment), MICROS_PER_SECOND);
    return moment.tz ||
           vm_fail(vm, &TypeError, "can't subtract offset-naive and offset-aware datetimes");
}

/* Reads what a Date or a Time is compared with, as the same class. A datetime will do for both. */
static bool argument_like(Vm *vm, Moment self, Value argument, Moment *out) {
    if (moment_has_date(self)) {
        bool read = argument_moment(vm, argument, &DATE_CLASS, "year", out);
        *out = moment_date(read ? *out : self, self.object.type);
        return read;
    }
    bool is_datetime = value_is_datetime(value_unwrap(vm, argument), NULL);
    bool read =
        argument_moment(vm, argument, is_datetime ? &DATETIME_CLASS : &TIME_CLASS, "hour", out);
    *out = moment_clock(read ? *out : self, self.object.type);
    return read;
}

/* Microseconds are left out. */
static Value between_times(Vm *vm, Moment from, Moment to, bool absolute) {
    int64_t seconds = to.wall / MICROS_PER_SECOND - from.wall / MICROS_PER_SECOND;
    const Value amounts[UNIT_COUNT] = {[UNIT_MICROSECONDS] =
                                           int_value(seconds * MICROS_PER_SECOND)};
    return duration_new(vm, absolute ? &ABSOLUTE_DURATION_CLASS : &DURATION_CLASS, amounts);
}

Value pendulum_diff(Vm *vm, Value self, const Value *args) {
    Moment from = moment_of(self), to;
    Value other = is_given(args[0]) ? args[0] : moment_value(vm, pendulum_now_like(vm, from));
    bool absolute = is_absent(args[1]) || is_truthy(vm, args[1]);
    if (moment_is(from, &DATETIME_CLASS)) {
        const Moment *end = object_as(value_unwrap(vm, other), &DATETIME_CLASS);
        return end ? interval_new(vm, from, *end, absolute)
                   : raise_error(vm, &ValueError,
                                 "Both start and end of an Interval must have the same type");
    }
    if (!argument_like(vm, from, other, &to)) {
        return FAILED;
    }
    return moment_has_date(from) ? interval_new(vm, from, to, absolute)
                                 : between_times(vm, from, to, absolute);
}

Value pendulum_diff_for_humans(Vm *vm, Value self, const Value *args) {
    bool from_now = !is_given(args[0]);
    Moment local = {*self.object};
    Value other = from_now ? moment_value(vm, pendulum_now_like(vm, local)) : args[0];
    Value diff = pendulum_diff(vm, self, (Value[]){other, ABSENT});
    if (is_failed(diff) || !check_locale(vm, args[2])) {
        return FAILED;
    }
    return duration_for_humans(vm, duration_in(diff), from_now, is_truthy(vm, args[1]));
}

static Value choose_of_two(Vm *vm, Value self, const Value *args, int wanted) {
    Moment from = moment_of(self), choices[2];
    int64_t distances[2];
    for (size_t i = 0; i < 2; i++) {
        if (!argument_like(vm, from, args[i], &choices[i])) {
            return FAILED;
        }
        distances[i] = llabs(choices[i].wall / MICROS_PER_SECOND - from.wall / MICROS_PER_SECOND);
    }
    return moment_value(vm, choices[THREE_WAY(distances[0], distances[1]) != wanted]);
}

Value pendulum_closer_of_two(Vm *vm, Value self, const Value *args) {
    return choose_of_two(vm, self, args, -1);
}

Value pendulum_farther_of_two(Vm *vm, Value self, const Value *args) {
    return choose_of_two(vm, self, args, 1);
}

Value pendulum_repr(Vm *vm, Value self) {
    Moment moment = moment_of(self);
    Civil civil = civil_of(moment.wall);
    CivilField last = !moment_has_clock(moment) ? FIELD_DAY
                      : civil.microsecond       ? FIELD_MICROSECOND
                                                : FIELD_SECOND;
    Buffer out = {vm};
    buffer_printf(&out, "%s(", moment.object.type->name);
    buffer_add_fields(&out, moment, last);
    buffer_add_tzinfo(&out, moment);
    buffer_add_byte(&out, ')');
    return buffer_value(&out);
}

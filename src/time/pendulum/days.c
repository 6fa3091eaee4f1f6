/* The members that pendulum's Date and DateTime share, and the WeekDay enumeration. */
#include "time/numbers.h"
#include "time/pendulum/format.h"
#include "time/pendulum/interval.h"
#include "time/pendulum/moments.h"
#include "time/pendulum/navigation.h"
#include "time/strftime.h"

typedef struct {
    Object object;
    int number;
    const char *name;
} WeekDay;

static const Class WEEKDAY_CLASS;

static const WeekDay WEEKDAYS[] = {
    {{&WEEKDAY_CLASS}, 0, "MONDAY"},    {{&WEEKDAY_CLASS}, 1, "TUESDAY"},
    {{&WEEKDAY_CLASS}, 2, "WEDNESDAY"}, {{&WEEKDAY_CLASS}, 3, "THURSDAY"},
    {{&WEEKDAY_CLASS}, 4, "FRIDAY"},    {{&WEEKDAY_CLASS}, 5, "SATURDAY"},
    {{&WEEKDAY_CLASS}, 6, "SUNDAY"},
};

static Value weekday_value(Vm *vm, Value self) {
    return int_value(((const WeekDay *)self.object)->number);
}

static Value weekday_name(Vm *vm, Value self) {
    return str_value(text_of(((const WeekDay *)self.object)->name));
}

static Value weekday_getattr(Vm *vm, Value self, Text name) {
    for (size_t i = 0; i < COUNT_OF(WEEKDAYS); i++) {
        if (text_is(name, WEEKDAYS[i].name)) {
            return constant_value(&WEEKDAYS[i]);
        }
    }
    return refuse_internals(vm, self, name);
}

static Value weekday_repr(Vm *vm, Value self) {
    const WeekDay *weekday = (const WeekDay *)self.object;
    return str_printf(vm, "<WeekDay.%s: %d>", weekday->name, weekday->number);
}

static Value weekday_str(Vm *vm, Value self) {
    return value_str(vm, weekday_value(vm, self));
}

static const Class WEEKDAY_CLASS = {
    "WeekDay",
    "pendulum.day",
    .properties = (const Property[]){{"name", weekday_name}, {"value", weekday_value}, {NULL}},
    .private_members = "__copy__ __deepcopy__ __dict__ __module__ __objclass__",
    .unwrap = weekday_value,
    .getattr = weekday_getattr,
    .str = weekday_str,
    .repr = weekday_repr,
};

static Civil civil_in(Value self) {
    return civil_of(moment_of(self).wall);
}

static Value get_day_of_week(Vm *vm, Value self) {
    return constant_value(&WEEKDAYS[weekday_of(wall_day(moment_of(self).wall))]);
}

static Value get_day_of_year(Vm *vm, Value self) {
    return int_value(day_of_year(civil_in(self)));
}

static Value get_week_of_year(Vm *vm, Value self) {
    return int_value(wall_iso_week(moment_of(self).wall).week);
}

static Value get_days_in_month(Vm *vm, Value self) {
    return int_value(days_in_month(civil_in(self).year, civil_in(self).month));
}

static Value get_week_of_month(Vm *vm, Value self) {
    Value first = pendulum_first_of(vm, self, (Value[]){STR("month"), NONE});
    if (is_failed(first)) {
        return FAILED;
    }
    return int_value((civil_in(self).day + weekday_of(wall_day(moment_of(first).wall)) + 6) / 7);
}

static Value get_quarter(Vm *vm, Value self) {
    return int_value((civil_in(self).month + 2) / 3);
}

static Value get_age(Vm *vm, Value self) {
    Moment born = moment_of(self), now = pendulum_now_like(vm, born);
    Value lived = interval_new(vm, moment_date(born, &PENDULUM_DATE_CLASS),
                               moment_date(now, &PENDULUM_DATE_CLASS), false);
    return is_failed(lived) ? FAILED : int_value(duration_in(lived)->parts[UNIT_YEARS]);
}

static Value to_date_string(Vm *vm, Value self, const Value *args) {
    return strftime_moment(vm, moment_of(self), TEXT("%Y-%m-%d"));
}

static Value to_formatted_date_string(Vm *vm, Value self, const Value *args) {
    return strftime_moment(vm, moment_of(self), TEXT("%b %d, %Y"));
}

static Value compare_with_now(Vm *vm, Value self, CompareOp op) {
    Moment now = pendulum_now_like(vm, moment_of(self));
    return answer_value(value_compare(vm, op, self, object_value(&now)));
}

static Value is_future(Vm *vm, Value self, const Value *args) {
    return compare_with_now(vm, self, OP_GT);
}

static Value is_past(Vm *vm, Value self, const Value *args) {
    return compare_with_now(vm, self, OP_LT);
}

static Value is_in_leap_year(Vm *vm, Value self, const Value *args) {
    return bool_value(is_leap_year(civil_in(self).year));
}

static Value is_long_year(Vm *vm, Value self, const Value *args) {
    int year = civil_in(self).year;
    return bool_value(iso_week_day(year, 53, 1) < iso_week_day(year + 1, 1, 1));
}

static Value is_birthday(Vm *vm, Value self, const Value *args) {
    Moment other = pendulum_now_like(vm, (Moment){{&PENDULUM_DATE_CLASS}});
    if (is_given(args[0]) && !argument_moment(vm, args[0], &DATE_CLASS, "year", &other)) {
        return FAILED;
    }
    Civil mine = civil_in(self), theirs = civil_of(other.wall);
    return bool_value(mine.month == theirs.month && mine.day == theirs.day);
}

static const Property PROPERTIES[] = {
    {"day_of_week", get_day_of_week},
    {"day_of_year", get_day_of_year},
    {"week_of_year", get_week_of_year},
    {"week_of_month", get_week_of_month},
    {"days_in_month", get_days_in_month},
    {"quarter", get_quarter},
    {"age", get_age},
    {NULL},
};

static const Builtin METHODS[] = {
    {"format", "fmt, locale?", pendulum_format_method},
    {"to_date_string", "", to_date_string},
    {"to_formatted_date_string", "", to_formatted_date_string},
    {"for_json", "", pendulum_for_json},
    {"start_of", "unit", pendulum_start_of},
    {"end_of", "unit", pendulum_end_of},
    {"first_of", "unit, day_of_week?", pendulum_first_of},
    {"last_of", "unit, day_of_week?", pendulum_last_of},
    {"nth_of", "unit, nth, day_of_week", pendulum_nth_of},
    {"diff", "dt?, abs?", pendulum_diff},
    {"diff_for_humans", "other?, absolute?, locale?", pendulum_diff_for_humans},
    {"is_future", "", is_future},
    {"is_past", "", is_past},
    {"is_leap_year", "", is_in_leap_year},
    {"is_long_year", "", is_long_year},
    {"is_anniversary", "dt?", is_birthday},
    {"is_birthday", "dt?", is_birthday},
    {NULL},
};

static const char PRIVATE_MEMBERS[] =
    "_MODIFIERS_VALID_UNITS __annotations__ __dict__ __module__ __weakref__ _add_timedelta "
    "_end_of_century _end_of_day _end_of_decade _end_of_month _end_of_week _end_of_year "
    "_first_of_month _first_of_quarter _first_of_year _formatter _last_of_month _last_of_quarter "
    "_last_of_year _nth_of_month _nth_of_quarter _nth_of_year _start_of_century _start_of_day "
    "_start_of_decade _start_of_month _start_of_week _start_of_year _subtract_timedelta";

const Class PENDULUM_DAYS_OF_DATETIME = {
    "Date",
    "pendulum.date",
    &DATETIME_CLASS,
    PROPERTIES,
    METHODS,
    .private_members = PRIVATE_MEMBERS,
    .repr = pendulum_repr,
    .format = pendulum_format_slot,
};

const Class PENDULUM_DAYS_OF_DATE = {
    "Date",
    "pendulum.date",
    &DATE_CLASS,
    PROPERTIES,
    METHODS,
    .private_members = PRIVATE_MEMBERS,
    .repr = pendulum_repr,
    .format = pendulum_format_slot,
};

/* Moving about the calendar. pendulum gets there by a series of set() and add() calls, and any of
 * them may land on a time that the clocks skipped and be moved. So we take the same steps. */
#include "time/pendulum/navigation.h"

#include "time/numbers.h"
#include "time/pendulum/moments.h"
#include "value/str.h"

static const ErrorType PendulumException = {"PendulumException"};

typedef enum { SECOND, MINUTE, HOUR, DAY, WEEK, MONTH, YEAR, DECADE, CENTURY, QUARTER } Stretch;
typedef enum { BACKWARDS = -1, FORWARDS = 1 } Direction;

enum { STEPS_PER_DAY = 10 };

static const char *const STRETCH_NAMES[] = {"second", "minute", "hour",   "day",     "week",
                                            "month",  "year",   "decade", "century", "quarter"};

static bool read_unit(Vm *vm, Value argument, const char *allowed, Stretch *stretch) {
    for (*stretch = SECOND; *stretch < COUNT_OF(STRETCH_NAMES); ++*stretch) {
        Text name = text_of(STRETCH_NAMES[*stretch]);
        if (holds(vm, argument, OP_EQ, str_value(name)) && text_is_one_of(name, allowed)) {
            return true;
        }
    }
    ErrorCause cause =
        argument.kind == VALUE_STR ? unparsable(value_text(argument)) : wrong_type(argument);
    return vm_fail_with(vm, &ValueError, cause, "Invalid unit %s: expected one of %s",
                        value_describe(vm, argument), allowed);
}

static int weekday_at(Moment moment) {
    return weekday_of(wall_day(moment.wall));
}

/* Sets `first` and all the smaller fields to their least values, or to their greatest. */
static bool fill_fields(Vm *vm, Moment *moment, Civil civil, CivilField first,
                        Direction direction) {
    static const Civil least = {.month = 1, .day = 1};
    static const Civil most = {.fields = {0, 12, 31, 23, 59, 59, 999999}};
    for (size_t i = first; i < FIELD_COUNT; i++) {
        civil.fields[i] = (direction == FORWARDS ? most : least).fields[i];
    }
    if (direction == FORWARDS && first <= FIELD_DAY) {
        civil.day = days_in_month(civil.year, civil.month);
    }
    return pendulum_set(vm, moment, civil);
}

static bool go_to_midnight(Vm *vm, Moment *moment) {
    return fill_fields(vm, moment, civil_of(moment->wall), FIELD_HOUR, BACKWARDS);
}

static bool go_to_weekday(Vm *vm, Moment *moment, Value weekday, Direction direction,
                          bool keep_time) {
    weekday = is_given(weekday) ? weekday : int_value(weekday_at(*moment));
    if (holds(vm, weekday, OP_LT, int_value(0)) || holds(vm, weekday, OP_GT, int_value(6))) {
        return vm_fail(vm, &ValueError, "Invalid day of week");
    }
    if (vm_failed(vm) || (!keep_time && !go_to_midnight(vm, moment))) {
        return false;
    }
    const Value one_day[UNIT_COUNT] = {[UNIT_DAYS] = int_value(1)};
    while (vm_spend(vm, STEPS_PER_DAY) && pendulum_add(vm, moment, one_day, direction)) {
        if (holds(vm, weekday, OP_EQ, int_value(weekday_at(*moment)))) {
            return true;
        }
    }
    return false;
}

static bool go_to_edge(Vm *vm, Moment *moment, Stretch stretch, Direction direction) {
    static const CivilField first_inside[] = {
        FIELD_MICROSECOND, FIELD_SECOND, FIELD_MINUTE, FIELD_HOUR,  FIELD_HOUR,
        FIELD_DAY,         FIELD_MONTH,  FIELD_MONTH,  FIELD_MONTH,
    };
    int edge_weekday = direction == FORWARDS ? 6 : 0;
    if (stretch == WEEK && weekday_at(*moment) != edge_weekday &&
        !go_to_weekday(vm, moment, int_value(edge_weekday), direction, false)) {
        return false;
    }
    Civil civil = civil_of(moment->wall);
    if (stretch == DECADE) {
        civil.year += (direction == FORWARDS ? 9 : 0) - civil.year % 10;
    } else if (stretch == CENTURY) {
        civil.year += (direction == FORWARDS ? 99 : 0) - (civil.year - 1) % 100;
    }
    return fill_fields(vm, moment, civil, first_inside[stretch], direction);
}

static Value edge_of(Vm *vm, Value self, Value unit, Direction direction) {
    static const char all_units[] = "second minute hour day week month year decade century";
    Moment moment = moment_of(self);
    Stretch stretch;
    if (read_unit(vm, unit, moment_has_clock(moment) ? all_units : strstr(all_units, "day"),
                  &stretch)) {
        go_to_edge(vm, &moment, stretch, direction);
    }
    return moment_value(vm, moment);
}

Value pendulum_start_of(Vm *vm, Value self, const Value *args) {
    return edge_of(vm, self, args[0], BACKWARDS);
}

Value pendulum_end_of(Vm *vm, Value self, const Value *args) {
    return edge_of(vm, self, args[0], FORWARDS);
}

static Value neighbour(Vm *vm, Value self, const Value *args, Direction direction) {
    Moment moment = moment_of(self);
    go_to_weekday(vm, &moment, args[0], direction,
                  moment_has_clock(moment) && is_truthy(vm, args[1]));
    return moment_value(vm, moment);
}

Value pendulum_next(Vm *vm, Value self, const Value *args) {
    return neighbour(vm, self, args, FORWARDS);
}

Value pendulum_previous(Vm *vm, Value self, const Value *args) {
    return neighbour(vm, self, args, BACKWARDS);
}

static bool set_date(Vm *vm, Moment *moment, int month, int day) {
    Civil civil = civil_of(moment->wall);
    civil.month = month;
    civil.day = day;
    return pendulum_set(vm, moment, civil);
}

/* Here the weekday indexes a week's seven days, so -1 is Sunday too. */
static bool read_weekday_index(Vm *vm, Value argument, int64_t *weekday) {
    if (!argument_int(vm, argument, weekday) && !vm_catch(vm, &OverflowError)) {
        return false;
    }
    return (*weekday >= -7 && *weekday < 7) || vm_fail(vm, &IndexError, "list index out of range");
}

/* The first or last day of the month, or its first or last `weekday`. */
static bool go_within_month(Vm *vm, Moment *moment, Value weekday, Direction end) {
    int64_t wanted = INT64_MAX;
    if (!go_to_midnight(vm, moment) ||
        (is_given(weekday) && !read_weekday_index(vm, weekday, &wanted))) {
        return false;
    }
    Civil civil = civil_of(moment->wall);
    int64_t day = end == FORWARDS ? days_in_month(civil.year, civil.month) : 1;
    if (is_given(weekday)) {
        int actual = weekday_of(day_number(civil.year, civil.month, day));
        day -= end * floor_modulo(end * (actual - wanted), 7);
    }
    return set_date(vm, moment, civil.month, (int)day);
}

static int last_month_of_quarter(Moment moment) {
    return (civil_of(moment.wall).month + 2) / 3 * 3;
}

static bool go_within(Vm *vm, Moment *moment, Stretch stretch, Value weekday, Direction end) {
    if (stretch == QUARTER) {
        set_date(vm, moment, last_month_of_quarter(*moment) - (end == FORWARDS ? 0 : 2), 1);
    } else if (stretch == YEAR) {
        set_date(vm, moment, end == FORWARDS ? 12 : 1, civil_of(moment->wall).day);
    }
    return go_within_month(vm, moment, weekday, end);
}

static Value end_day_of(Vm *vm, Value self, Value unit, Value weekday, Direction end) {
    Moment moment = moment_of(self);
    Stretch stretch;
    if (read_unit(vm, unit, "month quarter year", &stretch)) {
        go_within(vm, &moment, stretch, weekday, end);
    }
    return moment_value(vm, moment);
}

Value pendulum_first_of(Vm *vm, Value self, const Value *args) {
    return end_day_of(vm, self, args[0], args[1], BACKWARDS);
}

Value pendulum_last_of(Vm *vm, Value self, const Value *args) {
    return end_day_of(vm, self, args[0], args[1], FORWARDS);
}

static bool count_weekdays(Vm *vm, Moment *moment, Value nth, Value weekday) {
    bool on_one = holds(vm, int_value(weekday_at(*moment)), OP_EQ, weekday);
    int64_t steps = 0;
    argument_int(vm, difference_of(vm, nth, int_value(on_one)), &steps);
    while (steps-- > 0 && go_to_weekday(vm, moment, weekday, FORWARDS, false)) {
    }
    return !vm_failed(vm);
}

Value pendulum_nth_of(Vm *vm, Value self, const Value *args) {
    Value nth = args[1], weekday = args[2];
    Moment moment = moment_of(self), found = moment;
    Stretch stretch;
    if (!read_unit(vm, args[0], "month quarter year", &stretch) ||
        holds(vm, nth, OP_EQ, int_value(1))) {
        return end_day_of(vm, self, args[0], weekday, BACKWARDS);
    }
    if (stretch == QUARTER) {
        set_date(vm, &found, last_month_of_quarter(found), 1);
    }
    Civil last = civil_of(found.wall);
    go_within(vm, &found, stretch, NONE, BACKWARDS);
    if (stretch != QUARTER) {
        last = civil_of(found.wall);
    }
    if (vm_failed(vm) || !count_weekdays(vm, &found, nth, weekday)) {
        return FAILED;
    }
    Civil reached = civil_of(found.wall);
    if (reached.year != last.year || (stretch != YEAR && reached.month > last.month)) {
        return raise_error(vm, is_none(weekday) ? &ValueError : &PendulumException,
                           "Unable to find occurrence %s of that weekday in the %s",
                           value_describe(vm, nth), STRETCH_NAMES[stretch]);
    }
    set_date(vm, &moment, stretch == MONTH ? civil_of(moment.wall).month : reached.month,
             reached.day);
    go_to_midnight(vm, &moment);
    return moment_value(vm, moment);
}

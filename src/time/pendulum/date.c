/* pendulum's Date: what it does otherwise than DateTime. */
#include "time/numbers.h"
#include "time/pendulum/interval.h"
#include "time/pendulum/moments.h"
#include "time/pendulum/navigation.h"

enum { DATE_UNITS = UNIT_DAYS + 1 };

static Value date_set(Vm *vm, Value self, const Value *args) {
    Moment date = moment_of(self);
    pendulum_read_fields(vm, &date, args, FIELD_YEAR, FIELD_DAY);
    return moment_value(vm, date);
}

static Value date_add(Vm *vm, Value self, const Value *args) {
    return pendulum_add_arguments(vm, self, args, UNIT_YEARS, DATE_UNITS, 1);
}

static Value date_subtract(Vm *vm, Value self, const Value *args) {
    return pendulum_add_arguments(vm, self, args, UNIT_YEARS, DATE_UNITS, -1);
}

static Value date_is_same_day(Vm *vm, Value self, const Value *args) {
    return answer_value(value_compare(vm, OP_EQ, self, args[0]));
}

static Value date_average(Vm *vm, Value self, const Value *args) {
    Value diff = pendulum_diff(vm, self, (Value[]){args[0], bool_value(false)});
    if (is_failed(diff)) {
        return FAILED;
    }
    return pendulum_add_arguments(vm, self, (Value[]){int_value(duration_in(diff)->days / 2)},
                                  UNIT_DAYS, 1, 1);
}

static Value shift(Vm *vm, Value self, Value delta, int sign) {
    Value amounts[DATE_UNITS] = {[UNIT_DAYS] = int_value(timedelta_in(delta)->days)};
    for (size_t unit = 0; duration_in(delta) && unit < DATE_UNITS; unit++) {
        amounts[unit] = int_value(duration_in(delta)->parts[unit]);
    }
    return pendulum_add_arguments(vm, self, amounts, UNIT_YEARS, DATE_UNITS, sign);
}

static Value date_binary(Vm *vm, BinaryOp op, Value left, Value right) {
    if (!object_as(left, &PENDULUM_DATE_CLASS)) {
        return DATE_CLASS.binary(vm, op, left, right);
    }
    if (timedelta_in(right) && (op == OP_ADD || op == OP_SUB)) {
        return shift(vm, left, right, op == OP_ADD ? 1 : -1);
    }
    const Moment *start = object_as(right, &DATE_CLASS);
    return start && op == OP_SUB
               ? interval_new(vm, moment_date(*start, &PENDULUM_DATE_CLASS), moment_of(left), false)
               : ABSENT;
}

static const Builtin METHODS[] = {
    {"add", "years?, months?, weeks?, days?", date_add},
    {"subtract", "years?, months?, weeks?, days?", date_subtract},
    {"set", "year?, month?, day?", date_set},
    {"replace", "year?, month?, day?", date_set},
    {"next", "day_of_week?", pendulum_next},
    {"previous", "day_of_week?", pendulum_previous},
    {"closest", "dt1, dt2", pendulum_closer_of_two},
    {"farthest", "dt1, dt2", pendulum_farther_of_two},
    {"average", "dt?", date_average},
    {"is_same_day", "dt", date_is_same_day},
    {NULL},
};

const Class PENDULUM_DATE_CLASS = {
    "Date", "pendulum.date", &PENDULUM_DAYS_OF_DATE, .methods = METHODS, .binary = date_binary,
};

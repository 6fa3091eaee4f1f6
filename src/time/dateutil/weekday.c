/* dateutil's weekday objects. */
#include "time/dateutil/weekday.h"

#include <inttypes.h>

#include "time/numbers.h"
#include "time/types.h"

static const char *const NAMES[] = {"MO", "TU", "WE", "TH", "FR", "SA", "SU"};

const NthWeekday NTH_WEEKDAYS[7] = {
    {{&NTH_WEEKDAY_CLASS}, 0, {VALUE_NONE}}, {{&NTH_WEEKDAY_CLASS}, 1, {VALUE_NONE}},
    {{&NTH_WEEKDAY_CLASS}, 2, {VALUE_NONE}}, {{&NTH_WEEKDAY_CLASS}, 3, {VALUE_NONE}},
    {{&NTH_WEEKDAY_CLASS}, 4, {VALUE_NONE}}, {{&NTH_WEEKDAY_CLASS}, 5, {VALUE_NONE}},
    {{&NTH_WEEKDAY_CLASS}, 6, {VALUE_NONE}},
};

Value nth_weekday_named(Text name) {
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        if (text_is(name, NAMES[i])) {
            return constant_value(&NTH_WEEKDAYS[i]);
        }
    }
    return ABSENT;
}

static const NthWeekday *weekday_in(Value value) {
    return object_as(value, &NTH_WEEKDAY_CLASS);
}

static Value get_weekday(Vm *vm, Value self) {
    return int_value(weekday_in(self)->weekday);
}

static Value get_nth(Vm *vm, Value self) {
    return weekday_in(self)->nth;
}

static Value with_nth(Vm *vm, Value self, const Value *args) {
    if (!is_none(args[0]) &&
        (args[0].kind != VALUE_INT || args[0].integer < INT32_MIN || args[0].integer > INT32_MAX)) {
        return raise_error(vm, &UnsupportedError, "a weekday counted by other than a small int");
    }
    NthWeekday *copy = object_new(vm, &NTH_WEEKDAY_CLASS, sizeof *copy);
    if (copy) {
        copy->weekday = weekday_in(self)->weekday;
        copy->nth = args[0];
    }
    return object_value(copy);
}

static Value weekday_call(Vm *vm, Value self, const Arguments *arguments) {
    static const Builtin call = {"__call__", "n", with_nth};
    return builtin_call(vm, &call, self, arguments);
}

static Value weekday_repr(Vm *vm, Value self) {
    const NthWeekday *weekday = weekday_in(self);
    const char *name = NAMES[weekday->weekday];
    return is_truthy(vm, weekday->nth)
               ? str_printf(vm, "%s(%+" PRId64 ")", name, weekday->nth.integer)
               : str_value(text_of(name));
}

static Value weekday_compare(Vm *vm, CompareOp op, Value self, Value other) {
    if (op != OP_EQ && op != OP_NE) {
        return ABSENT;
    }
    const NthWeekday *a = weekday_in(self), *b = weekday_in(other);
    bool equal = b && a->weekday == b->weekday && holds(vm, a->nth, OP_EQ, b->nth);
    return bool_value(equal == (op == OP_EQ));
}

const Class NTH_WEEKDAY_CLASS = {
    "weekday",
    "dateutil._common",
    .properties = (const Property[]){{"weekday", get_weekday}, {"n", get_nth}, {NULL}},
    .private_members = "__call__ __module__ __slots__",
    .call = weekday_call,
    .repr = weekday_repr,
    .hash = get_weekday,
    .compare = weekday_compare,
};

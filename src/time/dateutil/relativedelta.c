/* dateutil's relativedelta: amounts to add (days=1), and fields to replace (day=1).
 * Its members are Values, since it keeps a float as it was given. */
#include <stdlib.h>

#include "time/dateutil/modules.h"
#include "time/dateutil/weekday.h"
#include "time/moment.h"
#include "time/numbers.h"
#include "value/containers.h"
#include "value/number.h"
#include "value/str.h"

/* In the order of the repr. The amounts are never absent, and the fields are None when not set. */
typedef enum {
    YEARS,
    MONTHS,
    DAYS,
    LEAPDAYS,
    HOURS,
    MINUTES,
    SECONDS,
    MICROSECONDS,
    YEAR,
    MONTH,
    DAY,
    WEEKDAY,
    HOUR,
    MINUTE,
    SECOND,
    MICROSECOND,
    PART_COUNT,
} Part;

static const char *const PART_NAMES[PART_COUNT] = {
    "years", "months", "days", "leapdays", "hours", "minutes", "seconds", "microseconds",
    "year",  "month",  "day",  "weekday",  "hour",  "minute",  "second",  "microsecond",
};

typedef struct {
    Object object;
    Value parts[PART_COUNT];
} RelativeDelta;

static const Class RELATIVEDELTA_CLASS;
static const ErrorType IllegalMonthError = {"IllegalMonthError", &ValueError};

static const RelativeDelta *delta_in(Value value) {
    return object_as(value, &RELATIVEDELTA_CLASS);
}

static RelativeDelta empty_delta(void) {
    RelativeDelta delta = {{&RELATIVEDELTA_CLASS}};
    for (Part part = YEARS; part < PART_COUNT; part++) {
        delta.parts[part] = part < YEAR ? int_value(0) : NONE;
    }
    return delta;
}

/* Carries each amount into the next, except days, and makes the object. */
static Value delta_value(Vm *vm, RelativeDelta delta) {
    Value *parts = delta.parts;
    carry_over(vm, &parts[MICROSECONDS], &parts[SECONDS], MICROS_PER_SECOND);
    carry_over(vm, &parts[SECONDS], &parts[MINUTES], 60);
    carry_over(vm, &parts[MINUTES], &parts[HOURS], 60);
    carry_over(vm, &parts[HOURS], &parts[DAYS], 24);
    carry_over(vm, &parts[MONTHS], &parts[YEARS], 12);
    RelativeDelta *copy = vm_failed(vm) ? NULL : vm_alloc(vm, sizeof *copy);
    if (copy) {
        *copy = delta;
    }
    return object_value(copy);
}

static Value as_datetime(Vm *vm, Value date) {
    return value_is_datetime(date, NULL)
               ? date
               : moment_value(vm, moment_date(moment_of(date), &DATETIME_CLASS));
}

static bool has_time(Vm *vm, const Value *parts) {
    bool found = false;
    for (size_t i = 0; i <= MICROSECONDS - HOURS; i++) {
        found = found || is_truthy(vm, parts[HOURS + i]) || !is_none(parts[HOUR + i]);
    }
    return found;
}

static Value field_or(Vm *vm, Value field, int otherwise) {
    return is_truthy(vm, field) ? field : int_value(otherwise);
}

/* The year and month that `date` moves to, and its day, kept within that month. */
static bool find_date(Vm *vm, const Value *parts, Value date, Civil *civil) {
    *civil = civil_of(moment_of(date).wall);
    Value year = sum_of(vm, field_or(vm, parts[YEAR], civil->year), parts[YEARS]);
    Value month = sum_of(vm, field_or(vm, parts[MONTH], civil->month), parts[MONTHS]);
    Value day = field_or(vm, parts[DAY], civil->day);
    int carry = 0;
    if (is_truthy(vm, parts[MONTHS])) {
        carry = holds(vm, month, OP_GT, int_value(12)) - holds(vm, month, OP_LT, int_value(1));
        month = difference_of(vm, month, int_value(INT64_C(12) * carry));
    }
    if (!holds(vm, month, OP_GE, int_value(1)) || !holds(vm, month, OP_LE, int_value(12))) {
        return vm_fail(vm, &IllegalMonthError, "bad month number %s; must be 1-12",
                       value_describe(vm, month));
    }
    if (!argument_c_int(vm, year, &civil->year) || !argument_c_int(vm, month, &civil->month)) {
        return false;
    }
    civil->year = civil->year < 0 || civil->year > LAST_YEAR + 1 ? 0 : civil->year + carry;
    civil->day = days_in_month(civil->year, civil->month);
    return !holds(vm, day, OP_LT, int_value(civil->day)) ? !vm_failed(vm)
                                                         : argument_c_int(vm, day, &civil->day);
}

/* Through the date's own replace(), which for pendulum's also settles the zone. */
static Value replace_fields(Vm *vm, const Value *parts, Value date, Civil civil) {
    Keyword fields[FIELD_COUNT] = {{TEXT("year"), int_value(civil.year)},
                                   {TEXT("month"), int_value(civil.month)},
                                   {TEXT("day"), int_value(civil.day)}};
    size_t count = FIELD_HOUR;
    for (Part part = HOUR; part <= MICROSECOND; part++) {
        if (!is_none(parts[part])) {
            fields[count++] = (Keyword){text_of(PART_NAMES[part]), parts[part]};
        }
    }
    return value_call_method(vm, date, TEXT("replace"),
                             &(Arguments){.keywords = fields, .keyword_count = count});
}

static Value go_to_weekday(Vm *vm, Value date, const NthWeekday *wanted) {
    int64_t nth = nth_weekday_count(wanted), direction = nth > 0 ? 1 : -1;
    int weekday = weekday_of(wall_day(moment_of(date).wall));
    int64_t days = (llabs(nth) - 1) * 7 + floor_modulo(direction * (wanted->weekday - weekday), 7);
    return sum_of(vm, date, timedelta_of(vm, int_value(direction * days), ABSENT));
}

static Value add_to_date(Vm *vm, const RelativeDelta *delta, Value date) {
    const Value *parts = delta->parts;
    date = has_time(vm, parts) ? as_datetime(vm, date) : date;
    Civil civil;
    if (vm_failed(vm) || !find_date(vm, parts, date, &civil)) {
        return FAILED;
    }
    bool leap = is_truthy(vm, parts[LEAPDAYS]) && civil.month > 2 && is_leap_year(civil.year);
    const Value amounts[UNIT_COUNT] = {
        [UNIT_DAYS] = leap ? sum_of(vm, parts[DAYS], parts[LEAPDAYS]) : parts[DAYS],
        [UNIT_HOURS] = parts[HOURS],
        [UNIT_MINUTES] = parts[MINUTES],
        [UNIT_SECONDS] = parts[SECONDS],
        [UNIT_MICROSECONDS] = parts[MICROSECONDS],
    };
    Value replaced = replace_fields(vm, parts, date, civil);
    Value moved = sum_of(vm, replaced, timedelta_from_amounts(vm, amounts));
    const NthWeekday *weekday = object_as(parts[WEEKDAY], &NTH_WEEKDAY_CLASS);
    return weekday && !is_failed(moved) ? go_to_weekday(vm, moved, weekday) : moved;
}

static void add_timedelta(Vm *vm, RelativeDelta *delta, Value timedelta) {
    static const Part carried[] = {DAYS, SECONDS, MICROSECONDS};
    for (size_t i = 0; i < COUNT_OF(carried); i++) {
        Value *part = &delta->parts[carried[i]];
        *part = sum_of(vm, *part, value_getattr(vm, timedelta, text_of(PART_NAMES[carried[i]])));
    }
}

/* relativedelta(end, start): as many whole months as fit, and then the rest. */
static Value between(Vm *vm, Value end, Value start) {
    if (!object_as(end, &DATE_CLASS) || !object_as(start, &DATE_CLASS)) {
        return raise_error(vm, &TypeError, "relativedelta only diffs datetime/date");
    }
    if (value_is_datetime(end, NULL) != value_is_datetime(start, NULL)) {
        end = as_datetime(vm, end);
        start = as_datetime(vm, start);
    }
    bool backwards = holds(vm, end, OP_LT, start);
    if (vm_failed(vm)) {
        return FAILED;
    }
    Civil from = civil_of(moment_of(start).wall), to = civil_of(moment_of(end).wall);
    int months = (to.year - from.year) * 12 + to.month - from.month;
    RelativeDelta delta = empty_delta();
    Value reached;
    do {
        delta.parts[YEARS] = int_value(months / 12);
        delta.parts[MONTHS] = int_value(months % 12);
        reached = add_to_date(vm, &delta, start);
        months += backwards ? 1 : -1;
    } while (holds(vm, end, backwards ? OP_GT : OP_LT, reached));
    add_timedelta(vm, &delta, difference_of(vm, end, reached));
    Value day_seconds = product_of(vm, delta.parts[DAYS], int_value(SECONDS_PER_DAY));
    delta.parts[SECONDS] = sum_of(vm, delta.parts[SECONDS], day_seconds);
    delta.parts[DAYS] = int_value(0);
    return delta_value(vm, delta);
}

static Value whole_number(Vm *vm, Value amount) {
    Value whole = value_int(vm, amount, ABSENT);
    return holds(vm, amount, OP_NE, whole)
               ? raise_error(vm, &ValueError, "Non-integer years and months are ambiguous")
               : whole;
}

static Value read_weekday(Vm *vm, Value argument) {
    Value index = value_unwrap(vm, argument);
    if (!is_integer(index)) {
        return is_none(argument) || object_as(argument, &NTH_WEEKDAY_CLASS)
                   ? argument
                   : raise_error(vm, &UnsupportedError, "a relativedelta whose weekday is a '%s'",
                                 value_type_name(argument));
    }
    if (index.kind == VALUE_BIGINT || index.integer < -7 || index.integer > 6) {
        return raise_error(vm, &IndexError, "tuple index out of range");
    }
    return constant_value(&NTH_WEEKDAYS[floor_modulo(index.integer, 7)]);
}

/* The day is found in a common year, so in a leap year `yearday` then steps one back. */
static void set_day_of_year(Vm *vm, RelativeDelta *delta, Value yearday, Value nlyearday) {
    enum { COMMON_YEAR = 1970 };
    bool counts_leap_day = !is_truthy(vm, nlyearday);
    Value day = counts_leap_day ? yearday : nlyearday;
    if (!is_truthy(vm, day)) {
        return;
    }
    if (holds(vm, day, OP_GT, int_value(366))) {
        vm_fail(vm, &ValueError, "invalid year day (%s)", value_describe(vm, day));
    }
    if (counts_leap_day && holds(vm, day, OP_GT, int_value(59)) &&
        holds(vm, day, OP_LT, int_value(366))) {
        delta->parts[LEAPDAYS] = int_value(-1);
    }
    int month = 12;
    while (month > 1 && !holds(vm, day, OP_GT, int_value(day_number(COMMON_YEAR, month, 1)))) {
        month--;
    }
    delta->parts[MONTH] = int_value(month);
    delta->parts[DAY] = difference_of(vm, day, int_value(day_number(COMMON_YEAR, month, 1)));
}

static Value construct(Vm *vm, Value self, const Value *args) {
    enum { END, START, WEEKS = 6, YEARDAY = 15, NLYEARDAY };
    static const size_t positions[PART_COUNT] = {2,  3,  4,  5,  7,  8,  9,  10,
                                                 11, 12, 13, 14, 17, 18, 19, 20};
    if (is_truthy(vm, args[END]) && is_truthy(vm, args[START])) {
        return between(vm, value_unwrap(vm, args[END]), value_unwrap(vm, args[START]));
    }
    RelativeDelta delta = empty_delta();
    Value *parts = delta.parts;
    for (Part part = YEARS; part < PART_COUNT; part++) {
        parts[part] = value_or(args[positions[part]], parts[part]);
    }
    parts[YEARS] = whole_number(vm, parts[YEARS]);
    parts[MONTHS] = whole_number(vm, parts[MONTHS]);
    parts[DAYS] =
        sum_of(vm, parts[DAYS], product_of(vm, value_or(args[WEEKS], int_value(0)), int_value(7)));
    for (Part part = YEAR; part < PART_COUNT; part++) {
        if (part != WEEKDAY && !is_none(parts[part])) {
            value_int(vm, parts[part], ABSENT); /* only for its errors */
        }
    }
    parts[WEEKDAY] = read_weekday(vm, parts[WEEKDAY]);
    set_day_of_year(vm, &delta, args[YEARDAY], args[NLYEARDAY]);
    return delta_value(vm, delta);
}

static Value delta_unary(Vm *vm, UnaryOp op, Value self) {
    if (op == OP_POS) {
        return ABSENT;
    }
    RelativeDelta delta = *delta_in(self);
    for (Part part = YEARS; part < YEAR; part++) {
        if (part != LEAPDAYS) {
            delta.parts[part] = value_unary(vm, op, delta.parts[part]);
        }
    }
    return delta_value(vm, delta);
}

/* Where both set a field, a sum takes the right one's and a difference the left one's. */
static Value combine(Vm *vm, BinaryOp op, RelativeDelta left, const RelativeDelta *right) {
    for (Part part = YEARS; part < PART_COUNT; part++) {
        Value first = (op == OP_ADD ? right : &left)->parts[part];
        Value second = (op == OP_ADD ? &left : right)->parts[part];
        if (part < YEAR && part != LEAPDAYS) {
            left.parts[part] = value_binary(vm, op, first, second);
        } else {
            left.parts[part] =
                (part == LEAPDAYS ? is_truthy(vm, first) : !is_none(first)) ? first : second;
        }
    }
    return delta_value(vm, left);
}

static Value add(Vm *vm, Value self, Value other) {
    if (is_failed(self)) {
        return FAILED;
    }
    RelativeDelta delta = *delta_in(self);
    other = value_unwrap(vm, other);
    if (timedelta_in(other)) {
        add_timedelta(vm, &delta, other);
        return delta_value(vm, delta);
    }
    return object_as(other, &DATE_CLASS) ? add_to_date(vm, &delta, other) : ABSENT;
}

/* Each amount is cut to a whole number on its own. */
static Value scale(Vm *vm, BinaryOp op, RelativeDelta delta, Value number) {
    Value factor = value_float(vm, number);
    if (vm_catch(vm, &TypeError)) {
        return ABSENT;
    }
    factor = op == OP_DIV ? value_binary(vm, OP_DIV, int_value(1), factor) : factor;
    for (Part part = YEARS; part < YEAR; part++) {
        if (part != LEAPDAYS) {
            delta.parts[part] = value_int(vm, product_of(vm, delta.parts[part], factor), ABSENT);
        }
    }
    return delta_value(vm, delta);
}

static Value delta_binary(Vm *vm, BinaryOp op, Value left, Value right) {
    const RelativeDelta *first = delta_in(left), *second = delta_in(right);
    if (first && second) {
        return op == OP_ADD || op == OP_SUB ? combine(vm, op, *first, second) : ABSENT;
    }
    if (op == OP_ADD) {
        return first ? add(vm, left, right) : add(vm, right, left);
    }
    if (op == OP_SUB && second) {
        return add(vm, delta_unary(vm, OP_NEG, right), left);
    }
    if (first) {
        return op == OP_MUL || op == OP_DIV ? scale(vm, op, *first, right) : ABSENT;
    }
    return op == OP_MUL ? scale(vm, op, *second, left) : ABSENT;
}

/* Moves the fractions of days, hours, minutes and seconds down, rounding off float noise. */
static Value normalized(Vm *vm, Value self, const Value *args) {
    static const struct {
        Part from, to;
        int factor, digits;
    } steps[] = {{DAYS, HOURS, 24, 11},
                 {HOURS, MINUTES, 60, 10},
                 {MINUTES, SECONDS, 60, 8},
                 {SECONDS, MICROSECONDS, MICROS_PER_SECOND}};
    RelativeDelta delta = *delta_in(self);
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        Value *from = &delta.parts[steps[i].from], *to = &delta.parts[steps[i].to];
        Value whole = value_int(vm, *from, ABSENT);
        Value moved = product_of(vm, int_value(steps[i].factor), difference_of(vm, *from, whole));
        *to = value_round(vm, sum_of(vm, *to, moved),
                          steps[i].digits ? int_value(steps[i].digits) : ABSENT);
        *from = whole;
    }
    return delta_value(vm, delta);
}

static Value delta_getattr(Vm *vm, Value self, Text name) {
    const Value *parts = delta_in(self)->parts;
    for (Part part = YEARS; part < PART_COUNT; part++) {
        if (text_is(name, PART_NAMES[part])) {
            return parts[part];
        }
    }
    return ABSENT;
}

static Value get_weeks(Vm *vm, Value self) {
    return value_int(vm, value_binary(vm, OP_DIV, delta_in(self)->parts[DAYS], float_value(7)),
                     ABSENT);
}

static bool is_set(Vm *vm, Value self, Part part) {
    Value value = delta_in(self)->parts[part];
    return part < YEAR ? is_truthy(vm, value) : !is_none(value);
}

static Answer delta_truth(Vm *vm, Value self) {
    bool found = false;
    for (Part part = YEARS; part < PART_COUNT; part++) {
        found = found || is_set(vm, self, part);
    }
    return vm_failed(vm) ? ANSWER_FAILED : found;
}

static Value delta_repr(Vm *vm, Value self) {
    Buffer out = {vm};
    buffer_add_string(&out, "relativedelta(");
    const char *separator = "";
    for (Part part = YEARS; part < PART_COUNT; part++) {
        Value value = delta_in(self)->parts[part];
        if (is_set(vm, self, part)) {
            buffer_printf(&out, "%s%s=", separator, PART_NAMES[part]);
            buffer_add_str(&out, part < YEAR ? value_format(vm, value, TEXT("+g"))
                                             : value_repr(vm, value));
            separator = ", ";
        }
    }
    buffer_add_byte(&out, ')');
    return buffer_value(&out);
}

/* The parts as a tuple, in which MO and MO(+1) are the same. */
static Value identity_of(Vm *vm, Value self) {
    RelativeDelta delta = *delta_in(self);
    const NthWeekday *weekday = object_as(delta.parts[WEEKDAY], &NTH_WEEKDAY_CLASS);
    if (weekday) {
        delta.parts[WEEKDAY] = int_value(nth_weekday_count(weekday) * 7 + weekday->weekday);
    }
    return tuple_of(vm, delta.parts, PART_COUNT);
}

static Value delta_hash(Vm *vm, Value self) {
    return value_hash(vm, tuple_of(vm, delta_in(self)->parts, PART_COUNT));
}

static Value delta_compare(Vm *vm, CompareOp op, Value self, Value other) {
    if (!delta_in(other) || (op != OP_EQ && op != OP_NE)) {
        return ABSENT;
    }
    return answer_value(value_compare(vm, op, identity_of(vm, self), identity_of(vm, other)));
}

static const Class RELATIVEDELTA_CLASS = {
    "relativedelta",
    "dateutil.relativedelta",
    .properties = (const Property[]){{"weeks", get_weeks}, {NULL}},
    .methods = (const Builtin[]){{"normalized", "", normalized}, {NULL}},
    .private_members =
        "__abs__ __add__ __bool__ __dict__ __module__ __mul__ __neg__ __radd__ "
        "__rmul__ __rsub__ __sub__ __truediv__ __weakref__ _fix _has_time _set_months",
    .getattr = delta_getattr,
    .repr = delta_repr,
    .hash = delta_hash,
    .truth = delta_truth,
    .unary = delta_unary,
    .binary = delta_binary,
    .compare = delta_compare,
};

static const Type RELATIVEDELTA_TYPE = {
    {&METACLASS},
    &RELATIVEDELTA_CLASS,
    {"relativedelta",
     "dt1?, dt2?, years?, months?, days?, leapdays?, weeks?, hours?, minutes?, seconds?, "
     "microseconds?, year?, month?, day?, weekday?, yearday?, nlyearday?, hour?, minute?, second?, "
     "microsecond?",
     construct},
};

static Value module_getattr(Vm *vm, Value self, Text name) {
    static const ModuleConstant members[] = {
        {"relativedelta", &RELATIVEDELTA_TYPE}, {"datetime", &DATETIME_MODULE}, {NULL}};
    return value_or(module_constant(members, name), nth_weekday_named(name));
}

static const Class MODULE_CLASS = {
    "module",
    .unsupported = "calendar copysign operator warn weekday weekdays",
    .private_members = SOURCE_MODULE_PRIVATE_MEMBERS " __all__ _sign",
    .getattr = module_getattr,
};

const Object RELATIVEDELTA_MODULE = {&MODULE_CLASS};

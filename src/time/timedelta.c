/* datetime.timedelta: a whole number of microseconds, with exact arithmetic. */
#include "time/timedelta.h"

#include <inttypes.h>
#include <math.h>

#include "time/numbers.h"
#include "value/number.h"

static bool set_total(Vm *vm, Timedelta *delta, Value total) {
    Value days = value_binary(vm, OP_FLOORDIV, total, int_value(MICROS_PER_DAY));
    Value rest = value_binary(vm, OP_MOD, total, int_value(MICROS_PER_DAY));
    if (vm_failed(vm)) {
        return false;
    }
    if (days.kind != VALUE_INT || days.integer < -MOST_DAYS || days.integer > MOST_DAYS) {
        return vm_fail(vm, &OverflowError, "days must have magnitude <= %d", MOST_DAYS);
    }
    *delta = (Timedelta){delta->object, total, days.integer, rest.integer};
    return true;
}

Value timedelta_from_micros(Vm *vm, Value micros) {
    Timedelta *delta = object_new(vm, &TIMEDELTA_CLASS, sizeof *delta);
    return delta && set_total(vm, delta, micros) ? object_value(delta) : FAILED;
}

/* Fractions of a microsecond are gathered apart, and rounded once at the end. */
typedef struct {
    Value whole;
    double fraction;
} Sum;

static void add_amount(Vm *vm, Sum *sum, Value amount, int64_t unit) {
    if (is_absent(amount)) {
        return;
    }
    if (amount.kind == VALUE_FLOAT) {
        double units, micros;
        sum->fraction += modf(modf(amount.real, &units) * (double)unit, &micros);
        amount = int_from_double(vm, units);
        sum->whole = sum_of(vm, sum->whole, int_from_double(vm, micros));
    }
    Value integer = value_unwrap(vm, amount);
    if (!is_integer(integer)) {
        sum->whole = raise_error_with(vm, &TypeError, wrong_type(amount),
                                      "unsupported type for a timedelta component: %s",
                                      value_type_name(amount));
        return;
    }
    sum->whole = sum_of(vm, sum->whole, product_of(vm, integer, int_value(unit)));
}

static Value total_of(Vm *vm, const Value *amounts, Value milliseconds) {
    Sum sum = {int_value(0)};
    add_amount(vm, &sum, amounts[UNIT_MICROSECONDS], 1);
    add_amount(vm, &sum, milliseconds, 1000);
    add_amount(vm, &sum, amounts[UNIT_SECONDS], MICROS_PER_SECOND);
    add_amount(vm, &sum, amounts[UNIT_MINUTES], MICROS_PER_MINUTE);
    add_amount(vm, &sum, amounts[UNIT_HOURS], MICROS_PER_HOUR);
    add_amount(vm, &sum, amounts[UNIT_DAYS], MICROS_PER_DAY);
    add_amount(vm, &sum, amounts[UNIT_WEEKS], 7 * MICROS_PER_DAY);
    if (sum.fraction == 0 || vm_failed(vm)) {
        return sum.whole;
    }
    double rounded = round(sum.fraction);
    if (fabs(rounded - sum.fraction) == 0.5) { /* a tie goes to the even total */
        int odd = is_truthy(vm, value_binary(vm, OP_MOD, sum.whole, int_value(2)));
        rounded = nearbyint(sum.fraction + odd) - odd;
    }
    return sum_of(vm, sum.whole, int_value((int64_t)rounded));
}

bool timedelta_set(Vm *vm, Timedelta *delta, const Value *amounts) {
    return set_total(vm, delta, total_of(vm, amounts, ABSENT));
}

Value timedelta_from_amounts(Vm *vm, const Value *amounts) {
    return timedelta_from_micros(vm, total_of(vm, amounts, ABSENT));
}

Value timedelta_of(Vm *vm, Value days, Value seconds) {
    return timedelta_from_amounts(
        vm, (Value[UNIT_COUNT]){[UNIT_DAYS] = days, [UNIT_SECONDS] = seconds});
}

static Value construct(Vm *vm, Value self, const Value *args) {
    const Value amounts[UNIT_COUNT] = {
        [UNIT_DAYS] = args[0],    [UNIT_SECONDS] = args[1], [UNIT_MICROSECONDS] = args[2],
        [UNIT_MINUTES] = args[4], [UNIT_HOURS] = args[5],   [UNIT_WEEKS] = args[6],
    };
    return timedelta_from_micros(vm, total_of(vm, amounts, args[3]));
}

Value timedelta_seconds(Vm *vm, const Timedelta *delta) {
    return value_binary(vm, OP_DIV, delta->total, int_value(MICROS_PER_SECOND));
}

static Value total_seconds(Vm *vm, Value self, const Value *args) {
    return timedelta_seconds(vm, timedelta_in(self));
}

static Value get_days(Vm *vm, Value self) {
    return int_value(timedelta_in(self)->days);
}

static Value get_seconds(Vm *vm, Value self) {
    return int_value(timedelta_in(self)->rest / MICROS_PER_SECOND);
}

static Value get_microseconds(Vm *vm, Value self) {
    return int_value(timedelta_in(self)->rest % MICROS_PER_SECOND);
}

static Value get_min(Vm *vm, Value self) {
    return timedelta_of(vm, int_value(-MOST_DAYS), ABSENT);
}

static Value get_max(Vm *vm, Value self) {
    const Value amounts[UNIT_COUNT] = {
        [UNIT_DAYS] = int_value(MOST_DAYS + 1), [UNIT_MICROSECONDS] = int_value(-1)};
    return timedelta_from_amounts(vm, amounts);
}

static Value get_resolution(Vm *vm, Value self) {
    return timedelta_from_micros(vm, int_value(1));
}

static Value timedelta_str(Vm *vm, Value self) {
    const Timedelta *delta = timedelta_in(self);
    Civil clock = civil_of(delta->rest);
    Buffer out = {vm};
    if (delta->days) {
        bool one = delta->days == 1 || delta->days == -1;
        buffer_printf(&out, "%" PRId64 " day%s, ", delta->days, one ? "" : "s");
    }
    buffer_printf(&out, "%d:%02d:%02d", clock.hour, clock.minute, clock.second);
    if (clock.microsecond) {
        buffer_printf(&out, ".%06d", clock.microsecond);
    }
    return buffer_value(&out);
}

static Value timedelta_repr(Vm *vm, Value self) {
    static const char *const names[] = {"days", "seconds", "microseconds"};
    const Timedelta *delta = timedelta_in(self);
    const int64_t parts[] = {delta->days, delta->rest / MICROS_PER_SECOND,
                             delta->rest % MICROS_PER_SECOND};
    Buffer out = {vm};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (parts[i]) {
            buffer_printf(&out, "%s%s=%" PRId64, out.length ? ", " : "", names[i], parts[i]);
        }
    }
    Text listed = out.length ? buffer_text(&out) : TEXT("0");
    return str_printf(vm, "datetime.timedelta(%.*s)", TEXT_ARG(listed));
}

static Value timedelta_hash(Vm *vm, Value self) {
    return value_hash(vm, timedelta_in(self)->total);
}

static Answer timedelta_truth(Vm *vm, Value self) {
    return value_truth(vm, timedelta_in(self)->total);
}

static Value timedelta_unary(Vm *vm, UnaryOp op, Value self) {
    return timedelta_from_micros(vm, value_unary(vm, op, timedelta_in(self)->total));
}

static Value combine_deltas(Vm *vm, BinaryOp op, const Timedelta *left, const Timedelta *right) {
    /* A subclass on the right has the first say, and pendulum's define reflected addition. */
    if (op == OP_MUL || op == OP_POW || (op == OP_ADD && right->object.type != &TIMEDELTA_CLASS)) {
        return ABSENT;
    }
    Value result = value_binary(vm, op, left->total, right->total);
    return op == OP_DIV || op == OP_FLOORDIV ? result : timedelta_from_micros(vm, result);
}

static Value scale(Vm *vm, BinaryOp op, const Timedelta *delta, Value number) {
    Value micros = scale_micros(vm, op, delta->total, number);
    return is_absent(micros) ? ABSENT : timedelta_from_micros(vm, micros);
}

static Value timedelta_binary(Vm *vm, BinaryOp op, Value left, Value right) {
    const Timedelta *first = timedelta_in(left), *second = timedelta_in(right);
    if (first && second) {
        return combine_deltas(vm, op, first, second);
    }
    if (first) {
        return scale(vm, op, first, value_unwrap(vm, right));
    }
    return op == OP_MUL ? scale(vm, op, second, value_unwrap(vm, left)) : ABSENT;
}

static Value timedelta_compare(Vm *vm, CompareOp op, Value self, Value other) {
    const Timedelta *that = timedelta_in(other);
    return that ? answer_value(value_compare(vm, op, timedelta_in(self)->total, that->total))
                : ABSENT;
}

static const Property PROPERTIES[] = {
    {"days", get_days},
    {"seconds", get_seconds},
    {"microseconds", get_microseconds},
    {"min", get_min},
    {"max", get_max},
    {"resolution", get_resolution},
    {NULL},
};

static const Builtin METHODS[] = {
    {"total_seconds", "", total_seconds},
    {NULL},
};

const Class TIMEDELTA_CLASS = {
    "timedelta",
    "datetime",
    .properties = PROPERTIES,
    .methods = METHODS,
    .private_members = "__abs__ __add__ __bool__ __divmod__ __floordiv__ __mod__ __mul__ __neg__ "
                       "__pos__ __radd__ __rdivmod__ __rfloordiv__ __rmod__ __rmul__ __rsub__ "
                       "__rtruediv__ __sub__ __truediv__",
    .str = timedelta_str,
    .repr = timedelta_repr,
    .hash = timedelta_hash,
    .truth = timedelta_truth,
    .unary = timedelta_unary,
    .binary = timedelta_binary,
    .compare = timedelta_compare,
};

const Type TIMEDELTA_TYPE = {
    {&METACLASS},
    &TIMEDELTA_CLASS,
    {"timedelta", "days?, seconds?, microseconds?, milliseconds?, minutes?, hours?, weeks?",
     construct},
    "min max resolution",
};

Value timedelta_class_value(Vm *vm, Value unused) {
    return constant_value(&TIMEDELTA_TYPE);
}

/* Filters on numbers. */
#include <math.h>

#include "jinja/errors.h"
#include "jinja/filters/tables.h"
#include "jinja/filters/traits.h"
#include "value/number.h"
#include "value/ops.h"
#include "value/str.h"

static Value filter_abs(Vm *vm, Value self, const Value *args) {
    return value_unary(vm, OP_ABS, args[0]);
}

static bool catch_bad_number(Vm *vm) {
    return vm_catch(vm, &TypeError) || vm_catch(vm, &ValueError);
}

/* What is no integer is tried as a float, so that "42.5" gives 42. */
static Value filter_int(Vm *vm, Value self, const Value *args) {
    Value integer = value_int(vm, args[0], is_string(vm, args[0]) ? args[2] : ABSENT);
    if (!catch_bad_number(vm)) {
        return integer;
    }
    integer = value_int(vm, value_float(vm, args[0]), ABSENT);
    if (catch_bad_number(vm) || vm_catch(vm, &OverflowError)) {
        return value_or(args[1], int_value(0));
    }
    return integer;
}

static Value filter_float(Vm *vm, Value self, const Value *args) {
    Value real = value_float(vm, args[0]);
    return catch_bad_number(vm) ? value_or(args[1], float_value(0)) : real;
}

static Value round_toward(Vm *vm, Value value, Value precision, double (*direction)(double)) {
    Value scale = value_binary(vm, OP_POW, int_value(10), precision);
    Value scaled = value_binary(vm, OP_MUL, value, scale);
    if (!is_integer(scaled)) {
        double real = 0;
        if (is_failed(scaled) || !argument_float(vm, scaled, &real)) {
            return FAILED;
        }
        scaled = int_from_double(vm, direction(real));
    }
    return value_binary(vm, OP_DIV, scaled, scale);
}

static Value filter_round(Vm *vm, Value self, const Value *args) {
    Value precision = value_or(args[1], int_value(0));
    Value method = value_or(args[2], STR("common"));
    Text name = method.kind == VALUE_STR ? value_text(method) : TEXT("");
    if (text_is(name, "common")) {
        return value_round(vm, args[0], precision);
    }
    if (text_is_one_of(name, "ceil floor")) {
        return round_toward(vm, args[0], precision, text_is(name, "ceil") ? ceil : floor);
    }
    if (is_failed(value_hash(vm, method))) {
        return FAILED;
    }
    return raise_error(vm, &FilterArgumentError, "method must be common, ceil or floor");
}

/* `size` is at least a kilobyte. The larger units are past a double's precision, and stay exact. */
static Value scaled_size(Vm *vm, Value size, Value base, bool binary) {
    const char *prefix = binary ? "KMGTPEZY" : "kMGTPEZY";
    Value next_unit = value_binary(vm, OP_MUL, base, base);
    while (prefix[1] && value_compare(vm, OP_LT, size, next_unit) == ANSWER_NO) {
        next_unit = value_binary(vm, OP_MUL, next_unit, base);
        prefix++;
    }
    Value amount = value_binary(vm, OP_DIV, value_binary(vm, OP_MUL, base, size), next_unit);
    Buffer out = {vm};
    buffer_add_str(&out, value_format(vm, amount, TEXT(".1f")));
    buffer_printf(&out, " %c%s", *prefix, binary ? "iB" : "B");
    return buffer_value(&out);
}

static Value filter_filesizeformat(Vm *vm, Value self, const Value *args) {
    Value size = value_float(vm, args[0]);
    bool binary = false;
    if (is_failed(size) || !argument_truth(vm, args[1], &binary)) {
        return FAILED;
    }
    int base = binary ? 1024 : 1000;
    if (size.real == 1) {
        return STR("1 Byte");
    }
    if (size.real < base) {
        return str_concat(vm, value_str(vm, int_from_double(vm, size.real)), STR(" Bytes"));
    }
    return scaled_size(vm, size, int_value(base), binary);
}

const Builtin NUMBER_FILTERS[] = {
    {"int", "value, default?, base?", filter_int},
    {"float", "value, default?", filter_float},
    {"round", "value, precision?, method?", filter_round},
    {"abs", "x, /", filter_abs},
    {"filesizeformat", "value, binary?", filter_filesizeformat},
    {NULL},
};

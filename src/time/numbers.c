/* Arithmetic on Values that the durations of all three libraries share. */
#include "time/numbers.h"

#include "value/containers.h"
#include "value/number.h"

static Value divide_to_nearest(Vm *vm, Value dividend, Value divisor) {
    Value quotient = value_binary(vm, OP_FLOORDIV, dividend, divisor);
    Value twice_rest = product_of(vm, value_binary(vm, OP_MOD, dividend, divisor), int_value(2));
    bool odd = is_truthy(vm, value_binary(vm, OP_MOD, quotient, int_value(2)));
    bool round_up = holds(vm, value_unary(vm, OP_ABS, twice_rest), odd ? OP_GE : OP_GT,
                          value_unary(vm, OP_ABS, divisor));
    return sum_of(vm, quotient, int_value(round_up));
}

Value scale_micros(Vm *vm, BinaryOp op, Value micros, Value number) {
    if (is_integer(number) && (op == OP_MUL || op == OP_FLOORDIV)) {
        return value_binary(vm, op, micros, number);
    }
    if (!is_number(number) || (op != OP_MUL && op != OP_DIV)) {
        return ABSENT;
    }
    Value ratio = value_invoke(vm, number, "as_integer_ratio", NULL, 0);
    if (is_failed(ratio)) {
        return FAILED;
    }
    const Value *terms = ratio.list->items;
    return divide_to_nearest(vm, product_of(vm, micros, terms[op == OP_DIV]), terms[op != OP_DIV]);
}

bool carry_over(Vm *vm, Value *low, Value *high, int64_t base) {
    if (low->kind == VALUE_INT && low->integer > -base && low->integer < base) {
        return true;
    }
    Value size = value_unary(vm, OP_ABS, *low);
    if (holds(vm, size, OP_GT, int_value(base - 1))) {
        Value sign = int_value(holds(vm, *low, OP_LT, int_value(0)) ? -1 : 1);
        Value carried = value_binary(vm, OP_FLOORDIV, size, int_value(base));
        *low = product_of(vm, value_binary(vm, OP_MOD, size, int_value(base)), sign);
        *high = sum_of(vm, *high, product_of(vm, carried, sign));
    }
    return !vm_failed(vm);
}

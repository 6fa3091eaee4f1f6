/* Python's operators. The left operand's class is asked, then the right's; if neither answers, both
 * are unwrapped and asked again. */
#include <math.h>

#include "value/classes.h"

Value value_unary(Vm *vm, UnaryOp op, Value operand) {
    static const char *const NAMES[] = {"unary -", "unary +", "abs()"};
    const Class *type = RESOLVE(vm, &operand, unary);
    Value result = type ? type->unary(vm, op, operand) : ABSENT;
    if (is_absent(result)) {
        return raise_error_with(vm, &TypeError, wrong_type(operand),
                                "bad operand type for %s: '%s'", NAMES[op],
                                value_type_name(operand));
    }
    return result;
}

static bool unwrap_either(Vm *vm, Value *left, Value *right) {
    bool changed = unwrap_once(vm, left);
    return unwrap_once(vm, right) || changed;
}

static Value ask_binary(Vm *vm, BinaryOp op, Value left, Value right) {
    if (is_failed(left) || is_failed(right)) {
        return FAILED;
    }
    const Class *first = CLASS_WITH(class_of(left), binary);
    Value result = first ? first->binary(vm, op, left, right) : ABSENT;
    if (!is_absent(result)) {
        return result;
    }
    const Class *second = CLASS_WITH(class_of(right), binary);
    return second && second != first ? second->binary(vm, op, left, right) : ABSENT;
}

static Value refuse_binary(Vm *vm, BinaryOp op, Value left, Value right) {
    static const char *const SYMBOLS[] = {"+", "-", "*", "/", "//", "%", "** or pow()"};
    const char *first = value_type_name(left);
    const char *second = value_type_name(right);
    bool is_sequence =
        left.kind == VALUE_STR || left.kind == VALUE_LIST || left.kind == VALUE_TUPLE;
    if (is_sequence && op == OP_ADD) {
        return raise_error_with(vm, &TypeError, wrong_types(left, right),
                                "can only concatenate %s (not \"%s\") to %s", first, second, first);
    }
    if (is_sequence && op == OP_MUL) {
        return raise_for_type(vm, "can't multiply sequence by non-int of type '%s'", right);
    }
    return raise_error_with(vm, &TypeError, wrong_types(left, right),
                            "unsupported operand type(s) for %s: '%s' and '%s'", SYMBOLS[op], first,
                            second);
}

Value value_binary(Vm *vm, BinaryOp op, Value left, Value right) {
    Value first = left;
    Value second = right;
    do {
        Value result = ask_binary(vm, op, first, second);
        if (!is_absent(result)) {
            return result;
        }
    } while (unwrap_either(vm, &first, &second));
    return refuse_binary(vm, op, left, right);
}

bool order_satisfies(CompareOp op, int order) {
    const bool answers[] = {
        [OP_EQ] = order == 0,
        [OP_NE] = order != 0,
        [OP_LT] = order<0, [OP_LE] = order <= 0, [OP_GT] = order> 0,
        [OP_GE] = order >= 0,
    };
    return answers[op];
}

/* As in Python, a class that answers only `==` gets `!=` from it. */
static Value ask_one_side(Vm *vm, CompareOp op, Value self, Value other) {
    const Class *type = CLASS_WITH(class_of(self), compare);
    if (!type) {
        return ABSENT;
    }
    Value result = type->compare(vm, op, self, other);
    if (op != OP_NE || !is_absent(result)) {
        return result;
    }
    result = type->compare(vm, OP_EQ, self, other);
    return is_absent(result) ? result : answer_value(answer_not(value_truth(vm, result)));
}

static Value ask_compare(Vm *vm, CompareOp op, Value left, Value right) {
    static const CompareOp MIRRORED[] = {OP_EQ, OP_NE, OP_GT, OP_GE, OP_LT, OP_LE};
    if (is_failed(left) || is_failed(right) || !vm_enter(vm)) {
        return FAILED;
    }
    Value result = ask_one_side(vm, op, left, right);
    if (is_absent(result)) {
        result = ask_one_side(vm, MIRRORED[op], right, left);
    }
    vm_leave(vm);
    return result;
}

Answer value_compare(Vm *vm, CompareOp op, Value left, Value right) {
    static const char *const SYMBOLS[] = {"==", "!=", "<", "<=", ">", ">="};
    if (left.kind == VALUE_INT && right.kind == VALUE_INT) {
        return answer_of(order_satisfies(op, THREE_WAY(left.integer, right.integer)));
    }
    do {
        Value result = ask_compare(vm, op, left, right);
        if (!is_absent(result)) {
            return value_truth(vm, result);
        }
    } while (unwrap_either(vm, &left, &right));
    if (op == OP_EQ || op == OP_NE) {
        return answer_of(value_is(left, right) == (op == OP_EQ));
    }
    vm_fail_with(vm, &TypeError, wrong_types(left, right),
                 "'%s' not supported between instances of '%s' and '%s'", SYMBOLS[op],
                 value_type_name(left), value_type_name(right));
    return ANSWER_FAILED;
}

bool value_is(Value left, Value right) {
    if (left.kind != right.kind) {
        return false;
    }
    switch (left.kind) {
    case VALUE_BOOL:
    case VALUE_INT:
    case VALUE_FLOAT: /* the same bits */
        return left.integer == right.integer;
    case VALUE_BIGINT:
        return left.big == right.big;
    case VALUE_STR:
    case VALUE_BYTES:
        return left.markup == right.markup && text_equal(value_text(left), value_text(right));
    case VALUE_LIST:
        return left.list == right.list;
    case VALUE_TUPLE: /* Python has one empty tuple */
        return left.list == right.list || (!left.list->length && !right.list->length);
    case VALUE_DICT:
        return left.dict == right.dict;
    case VALUE_OBJECT:
        return left.object == right.object;
    default:
        return true;
    }
}

static bool is_nan(Value value) {
    return value.kind == VALUE_FLOAT && isnan(value.real);
}

static Answer strs_equal(Vm *vm, Value left, Value right) {
    if (!vm_spend_ticks(vm, left.length == right.length ? 2 + left.length / BYTES_PER_STEP : 1)) {
        return ANSWER_FAILED;
    }
    return answer_of(text_equal(value_text(left), value_text(right)));
}

/* A search of a list does little else, so the usual pairs have short ways and low prices. */
Answer items_equal(Vm *vm, Value left, Value right) {
    ValueKind kind = left.kind == right.kind ? left.kind : VALUE_ABSENT;
    if (kind == VALUE_STR) {
        return strs_equal(vm, left, right);
    }
    if (kind == VALUE_INT || (kind == VALUE_FLOAT && !is_nan(left))) {
        bool equal = kind == VALUE_INT ? left.integer == right.integer : left.real == right.real;
        return vm_spend_ticks(vm, 1) ? answer_of(equal) : ANSWER_FAILED;
    }
    bool has_objects = left.kind == VALUE_OBJECT || right.kind == VALUE_OBJECT;
    if (!vm_spend_ticks(vm,
                        has_objects || kind == VALUE_DICT ? TICKS_PER_STEP : TICKS_PER_STEP / 2)) {
        return ANSWER_FAILED;
    }
    if (is_nan(left) && is_nan(right)) {
        vm_fail(vm, &UnsupportedError, "whether a container finds a NaN depends on its address");
        return ANSWER_FAILED;
    }
    if (left.kind >= VALUE_LIST && value_is(left, right)) {
        return ANSWER_YES;
    }
    return value_compare(vm, OP_EQ, left, right);
}

static Answer iteration_contains(Vm *vm, Value iterable, Value item) {
    Value iterator = value_iterate(vm, iterable);
    for (Value candidate; iterator_take(vm, iterator, &candidate);) {
        Answer equal = items_equal(vm, candidate, item);
        if (equal != ANSWER_NO) {
            return equal;
        }
    }
    return vm_failed(vm) ? ANSWER_FAILED : ANSWER_NO;
}

Answer value_contains(Vm *vm, Value container, Value item) {
    Value inner = container;
    const Class *type = RESOLVE(vm, &inner, contains);
    if (is_failed(inner) || is_failed(item)) {
        return ANSWER_FAILED;
    }
    return type ? type->contains(vm, inner, item) : iteration_contains(vm, container, item);
}

/* Arithmetic on Values. pendulum and dateutil compute with whatever they are handed, so an int, a
 * float and a wrong type must each take the course that they take in Python. */
#ifndef AIRPACT_TIME_NUMBERS_H
#define AIRPACT_TIME_NUMBERS_H

#include "value/ops.h"

static inline Value sum_of(Vm *vm, Value left, Value right) {
    return value_binary(vm, OP_ADD, left, right);
}

static inline Value difference_of(Vm *vm, Value left, Value right) {
    return value_binary(vm, OP_SUB, left, right);
}

static inline Value product_of(Vm *vm, Value left, Value right) {
    return value_binary(vm, OP_MUL, left, right);
}

/* Whether the comparison is true. A failure is false, and leaves its error pending. */
static inline bool holds(Vm *vm, Value left, CompareOp op, Value right) {
    return value_compare(vm, op, left, right) == ANSWER_YES;
}

/* Likewise bool(value), where an omitted argument is false. */
static inline bool is_truthy(Vm *vm, Value value) {
    return !is_absent(value) && value_truth(vm, value) == ANSWER_YES;
}

/* A timedelta's *, / and // by a number, on its microseconds: exact, and then rounded half to even.
 * Absent for any other operator or operand. */
Value scale_micros(Vm *vm, BinaryOp op, Value micros, Value number);

/* Moves whole multiples of `base` from `*low` to `*high`. `*low` keeps its sign. */
bool carry_over(Vm *vm, Value *low, Value *high, int64_t base);

#endif

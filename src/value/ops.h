/* Python's operators and built-in functions, on any value, with Python's exception types. */
#ifndef AIRPACT_VALUE_OPS_H
#define AIRPACT_VALUE_OPS_H

#include "value/object.h"

static inline Answer answer_of(bool truth) {
    return truth ? ANSWER_YES : ANSWER_NO;
}

/* type(value).__name__ */
const char *value_type_name(Value value);

/* Follows Class.unwrap as far as it goes. Use it before testing a value's kind. */
Value value_unwrap(Vm *vm, Value value);

/* value_unwrap that stops at a proxy: the built-in value that `value` is an instance of. */
Value value_base(Vm *vm, Value value);

Answer value_truth(Vm *vm, Value value);
Value value_str(Vm *vm, Value value);
Value value_repr(Vm *vm, Value value);
Value value_format(Vm *vm, Value value, Text spec); /* format(value, spec) */
Value value_hash(Vm *vm, Value value);

Value value_int(Vm *vm, Value value, Value base); /* int(value, base); `base` may be absent */
Value value_float(Vm *vm, Value value);
Value value_round(Vm *vm, Value value, Value digits); /* `digits` may be absent */

Value value_unary(Vm *vm, UnaryOp op, Value operand);
Value value_binary(Vm *vm, BinaryOp op, Value left, Value right);
Answer value_compare(Vm *vm, CompareOp op, Value left, Value right);
bool value_is(Value left, Value right);
Answer value_contains(Vm *vm, Value container, Value item);

/* Two strs joined. Repeatedly adding to either end of the last result takes linear memory. */
Value str_concat(Vm *vm, Value left, Value right);

/* getattr(value, name). Absent, with no error, where Python raises AttributeError. */
Value value_getattr(Vm *vm, Value value, Text name);

/* value.name, with its AttributeError. */
Value value_member(Vm *vm, Value value, Text name);

/* Whether Python's object has the member `name`, which starts with an underscore. */
Answer value_has_private(Vm *vm, Value value, Text name);

Value value_getitem(Vm *vm, Value value, Value key);
Value value_slice(Vm *vm, Value value, Value start, Value stop, Value step); /* None if omitted */
Value slice_new(Vm *vm, Value start, Value stop, Value step); /* a key for value_getitem */
Value value_length(Vm *vm, Value value);

/* iter(value) and reversed(value). */
Value value_iterate(Vm *vm, Value value);
Value value_reversed(Vm *vm, Value value);

/* The next item, absent at the end. Spends a step. */
Value value_next(Vm *vm, Value iterator);

bool value_is_callable(Value value);
Value value_call(Vm *vm, Value callee, const Arguments *arguments);

/* value.name(arguments), without making a bound method. AttributeError if there is none. */
Value value_call_method(Vm *vm, Value value, Text name, const Arguments *arguments);

/* The same, for C callers with `count` positional arguments. */
Value value_invoke(Vm *vm, Value value, const char *name, const Value *arguments, size_t count);

/* Each reads an argument as Python's C functions do, or fails with its TypeError or OverflowError.
 * An absent argument succeeds and leaves `*out` as it was, so set the default first. */
bool argument_int(Vm *vm, Value argument, int64_t *out);
bool argument_c_int(Vm *vm, Value argument, int *out);
bool argument_float(Vm *vm, Value argument, double *out);
bool argument_text(Vm *vm, Value argument, Text *out);
bool argument_truth(Vm *vm, Value argument, bool *out);

#endif

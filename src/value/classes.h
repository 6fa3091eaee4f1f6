/* Private to value/: the built-in types are Classes too, so one dispatch serves every value. */
#ifndef AIRPACT_VALUE_CLASSES_H
#define AIRPACT_VALUE_CLASSES_H

#include "value/containers.h"
#include "value/iterator.h"
#include "value/number.h"
#include "value/ops.h"
#include "value/str.h"

enum { BINARY = 2, OCTAL = 8, DECIMAL = 10, HEXADECIMAL = 16, LARGEST_BASE = 36 };

extern const Class BOOL_CLASS, INT_CLASS, FLOAT_CLASS, STR_CLASS, MARKUP_CLASS, BYTES_CLASS,
    LIST_CLASS, TUPLE_CLASS;

/* The base of set, dict_keys and dict_items, which compare and subtract alike. */
extern const Class SETLIKE_CLASS;

const Class *class_of(Value value);
bool class_is_proxy(const Class *type);

/* The first of `type` and its bases that fills `slot`, or NULL. */
#define CLASS_WITH(type, slot) class_with_slot(type, offsetof(Class, slot))
const Class *class_with_slot(const Class *type, size_t slot);

/* The class whose `slot` answers for `*value`, which is unwrapped until there is one; or NULL. */
#define RESOLVE(vm, value, slot) resolve_slot(vm, value, offsetof(Class, slot))
const Class *resolve_slot(Vm *vm, Value *value, size_t slot);

/* Unwraps `*value` by one level, if it can be. */
bool unwrap_once(Vm *vm, Value *value);

/* A TypeError whose one "%s" is the name of the type of `value`. */
Value raise_for_type(Vm *vm, const char *format, Value value);

/* KeyError(key). */
Value raise_missing_key(Vm *vm, Value key);

/* Equality as containers test it: identity first. */
Answer items_equal(Vm *vm, Value left, Value right);

/* An iterator that reads sequence[start], sequence[start + step]... until an IndexError. */
Value iterator_by_index(Vm *vm, const Class *type, Value sequence, int64_t start, int64_t step);

/* The repr slot of the types that buffer_add_repr writes itself. */
Value builtin_repr(Vm *vm, Value self);

/* The getter that gives the value itself. */
Value get_self(Vm *vm, Value self);

/* Reads an integer from 0 to 255. */
bool argument_byte(Vm *vm, Value argument, char *out);

uint64_t hash_bytes(Text bytes);

/* Charges for decoding and classifying each character, which is slower. */
static inline bool spend_on_characters(Vm *vm, size_t bytes) {
    return spend_on_bytes(vm, bytes * 4);
}

static inline Answer answer_not(Answer answer) {
    return answer == ANSWER_FAILED ? answer : answer_of(answer == ANSWER_NO);
}

/* `value`, unless `succeeded` says that making it failed. */
static inline Value value_if(bool succeeded, Value value) {
    return succeeded ? value : FAILED;
}

#endif

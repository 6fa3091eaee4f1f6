/* Lazy iterators. One is a struct that starts with an Iterator, and a function that steps it:
 *
 *     typedef struct { Iterator iterator; Value source; } Doubler;
 *     static Value next_doubled(Vm *vm, void *state) { Doubler *doubler = state; ... }
 *     Doubler *doubler = iterator_new(vm, &GENERATOR_CLASS, next_doubled, sizeof *doubler);
 *
 * Once the step has given an absent or a failed Value, it is not called again. */
#ifndef AIRPACT_VALUE_ITERATOR_H
#define AIRPACT_VALUE_ITERATOR_H

#include "value/object.h"

typedef Value (*IteratorStep)(Vm *vm, void *state);

typedef struct {
    Object object;
    IteratorStep step; /* NULL once finished */
} Iterator;

/* For another Python type name: `static const Class MAP = {"map", .base = &ITERATOR_CLASS};`. */
extern const Class ITERATOR_CLASS;
extern const Class GENERATOR_CLASS;

/* A zeroed struct of `size` bytes that starts with an Iterator, or NULL. */
void *iterator_new(Vm *vm, const Class *type, IteratorStep step, size_t size);

/* For `for (Value item; iterator_take(vm, iterator, &item);)`. False at the end and on failure,
 * which vm_failed tells apart. */
bool iterator_take(Vm *vm, Value iterator, Value *item);

/* Python's `a, b = iterable`: exactly `count` items, or a ValueError. */
bool value_unpack(Vm *vm, Value iterable, Value *items, size_t count);

#endif

/* Private to value/: what lists, tuples, strs, bytes and ranges share. */
#ifndef AIRPACT_VALUE_CONTAINER_SEQUENCE_H
#define AIRPACT_VALUE_CONTAINER_SEQUENCE_H

#include "value/classes.h"

/* The positions that a subscript selects: `count` of them, from `start`, `step` apart. */
typedef struct {
    bool is_slice;
    int64_t start;
    int64_t stop;
    int64_t step;
    size_t count;
} Selection;

/* Reads `key`, an index or a slice, for a sequence of `length`. `noun` names it in errors. */
bool select_positions(Vm *vm, Value key, size_t length, const char *noun, Selection *out);

/* How many of start, start + step... come before `stop`. */
uint64_t count_steps(int64_t start, int64_t stop, int64_t step);

/* A bound of a slice or of find(): absent or None leaves `*out`, and a big integer is clamped. */
bool argument_bound(Vm *vm, Value argument, int64_t *out);

/* `position`, counted from the end if it is negative, and kept from 0 to `length`. */
size_t clamp_position(int64_t position, size_t length);

/* Whether this is `sequence * count`, in either order, for a sequence of `kind`. A count that is
 * too large leaves an error pending. */
bool is_repetition(Vm *vm, ValueKind kind, Value left, Value right, Value *sequence, size_t *count);

/* An empty list or tuple with room for `capacity` items. */
Value sequence_new(Vm *vm, ValueKind kind, size_t capacity);

/* left + right, for two lists or two tuples. */
Value sequence_concat(Vm *vm, Value left, Value right);

Value sequence_slice(Vm *vm, Value sequence, Selection selection);

/* Makes the items safe to change in place. Appending does not need it. */
bool list_own_items(Vm *vm, List *list);

bool list_prepend(Vm *vm, List *list, Value item);
bool list_extend(Vm *vm, Value list, Value iterable);
void reverse_values(Value *values, size_t count);

#endif

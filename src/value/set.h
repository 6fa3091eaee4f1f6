/* Python's set, which a template reaches by subtracting from a dict's keys, or as a native literal.
 * Its order follows hashes that change with each process, so iterating or printing a set whose
 * order is not certain is an UnsupportedError. */
#ifndef AIRPACT_VALUE_SET_H
#define AIRPACT_VALUE_SET_H

#include "value/object.h"

extern const Class SET_CLASS;

/* set(iterable); empty when `iterable` is absent. */
Value set_from(Vm *vm, Value iterable);

/* For work whose result does not depend on order: a set's members as a list, in no order that
 * Python would keep. Any other value is returned as it is. */
Value set_in_any_order(Vm *vm, Value value);

#endif

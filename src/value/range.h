/* Python's range, within 64 bits. */
#ifndef AIRPACT_VALUE_RANGE_H
#define AIRPACT_VALUE_RANGE_H

#include "value/object.h"

extern const Class RANGE_CLASS;

/* range(*arguments), with Python's errors. */
Value range_of(Vm *vm, const Value *arguments, size_t count);

#endif

/* pendulum's format tokens, such as YYYY-MM-DD, on a DateTime, a Date or a Time. */
#ifndef AIRPACT_TIME_PENDULUM_FORMAT_H
#define AIRPACT_TIME_PENDULUM_FORMAT_H

#include "time/moment.h"

Value pendulum_format(Vm *vm, Moment moment, Text format);

/* The methods format() and for_json(), and the slot for format(), which takes % codes too. */
Value pendulum_format_method(Vm *vm, Value self, const Value *args);
Value pendulum_for_json(Vm *vm, Value self, const Value *args);
Value pendulum_format_slot(Vm *vm, Value self, Text spec);

#endif

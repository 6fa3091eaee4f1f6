/* The methods of Date and DateTime that move to a landmark of the calendar. */
#ifndef AIRPACT_TIME_PENDULUM_NAVIGATION_H
#define AIRPACT_TIME_PENDULUM_NAVIGATION_H

#include "value/object.h"

Value pendulum_start_of(Vm *vm, Value self, const Value *args); /* unit */
Value pendulum_end_of(Vm *vm, Value self, const Value *args);
Value pendulum_next(Vm *vm, Value self, const Value *args); /* day_of_week; keep_time on DateTime */
Value pendulum_previous(Vm *vm, Value self, const Value *args);
Value pendulum_first_of(Vm *vm, Value self, const Value *args); /* unit, day_of_week */
Value pendulum_last_of(Vm *vm, Value self, const Value *args);
Value pendulum_nth_of(Vm *vm, Value self, const Value *args); /* unit, nth, day_of_week */

#endif

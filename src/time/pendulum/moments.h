/* pendulum's DateTime, Date and Time, and the steps that their methods are made of.
 *
 * The functions that change a Moment leave it in range when they fail, as those of moment.h do. */
#ifndef AIRPACT_TIME_PENDULUM_MOMENTS_H
#define AIRPACT_TIME_PENDULUM_MOMENTS_H

#include "time/pendulum/timezone.h"

extern const Class PENDULUM_DATETIME_CLASS;
extern const Class PENDULUM_DATE_CLASS;
extern const Class PENDULUM_TIME_CLASS;

/* DateTime inherits from both datetime and Date, but a Class has one base. So the members that it
 * shares with Date are in a class of their own, once above each of Python's two. */
extern const Class PENDULUM_DAYS_OF_DATETIME;
extern const Class PENDULUM_DAYS_OF_DATE;

/* Reads an argument that should be an instance of Python's `type`. pendulum does not check, so
 * anything else fails on `attribute`, the first one that it reads. */
bool argument_moment(Vm *vm, Value argument, const Class *type, const char *attribute, Moment *out);

/* Reads a datetime as DateTime.instance does: a naive one is put in `naive_tz`, or in UTC when that
 * is absent. */
bool argument_instance(Vm *vm, Value argument, Value naive_tz, Moment *out);

/* The present, as the same class as `moment` and in its zone. */
Moment pendulum_now_like(Vm *vm, Moment moment);

/* Replaces fields as moment_read_fields does, but None too leaves one as it is. */
bool pendulum_read_fields(Vm *vm, Moment *moment, const Value *args, CivilField first,
                          CivilField last);

/* set() with every field. A DateTime keeps its zone only if that is one of pendulum's. */
bool pendulum_set(Vm *vm, Moment *moment, Civil civil);

/* add(), or subtract() when `sign` is negative. Any of the UNIT_COUNT amounts may be absent. */
bool pendulum_add(Vm *vm, Moment *moment, const Value *amounts, int sign);

/* The same as a method's result, with `count` arguments for the units from `first`. */
Value pendulum_add_arguments(Vm *vm, Value self, const Value *args, Unit first, size_t count,
                             int sign);

/* int_timestamp, which a naive DateTime has not. */
bool pendulum_timestamp(Vm *vm, Moment moment, int64_t *seconds);

/* diff() of any of the three: an Interval, or a Duration between times of day. */
Value pendulum_diff(Vm *vm, Value self, const Value *args);
Value pendulum_diff_for_humans(Vm *vm, Value self, const Value *args);

/* closest() and farthest() of a Date or a Time. */
Value pendulum_closer_of_two(Vm *vm, Value self, const Value *args);
Value pendulum_farther_of_two(Vm *vm, Value self, const Value *args);

/* As in DateTime(2026, 1, 20, 0, 0, 0, tzinfo=Timezone('UTC')). */
Value pendulum_repr(Vm *vm, Value self);

#endif

/* pendulum's Interval: a Duration that knows its two ends, and so its years and months. */
#ifndef AIRPACT_TIME_PENDULUM_INTERVAL_H
#define AIRPACT_TIME_PENDULUM_INTERVAL_H

#include "time/moment.h"
#include "time/pendulum/duration.h"

extern const Class INTERVAL_CLASS;

/* From a Date to a Date, or from a DateTime to any datetime. With `absolute`, the earlier of the
 * two becomes the start. */
Value interval_new(Vm *vm, Moment start, Moment end, bool absolute);

#endif

/* pendulum's Timezone and FixedTimezone. */
#ifndef AIRPACT_TIME_PENDULUM_TIMEZONE_H
#define AIRPACT_TIME_PENDULUM_TIMEZONE_H

#include "time/moment.h"

extern const Tz PENDULUM_UTC; /* also the local zone */

/* DateTime.tz: the moment's tzinfo if it is one of pendulum's, and otherwise NULL. */
const Tz *pendulum_tz_of(Moment moment);

/* The zone that pendulum takes a `tz` argument for: a name, a number of hours, None for the local
 * zone, or any tzinfo; UTC if it is absent. NULL on failure. */
const Tz *pendulum_tz_for(Vm *vm, Value argument);

/* Puts a wall time in `tz`, which may be NULL. One that the clocks skipped moves past the gap, or
 * back before it when its fold is 0. With `strict`, a skipped or repeated time is an error. */
bool pendulum_localize(Vm *vm, Moment *moment, const Tz *tz, bool strict);

#endif

/* The distance between two dates in calendar units, as pendulum's compiled extension counts it. */
#ifndef AIRPACT_TIME_PENDULUM_DIFFERENCE_H
#define AIRPACT_TIME_PENDULUM_DIFFERENCE_H

#include "time/moment.h"

typedef struct {
    Civil counts;       /* of years, months and so on; all negative when `end` comes first */
    int64_t total_days; /* between the two dates as written, whatever their times and zones */
} Difference;

Difference calendar_difference(Moment start, Moment end);

#endif

/* dateutil's MO to SU, and those such as FR(-1), the last Friday. */
#ifndef AIRPACT_TIME_DATEUTIL_WEEKDAY_H
#define AIRPACT_TIME_DATEUTIL_WEEKDAY_H

#include "value/object.h"

typedef struct {
    Object object;
    int weekday;
    Value nth; /* an int or None */
} NthWeekday;

extern const Class NTH_WEEKDAY_CLASS;
extern const NthWeekday NTH_WEEKDAYS[7];

/* The constant that is named MO or the like, or absent. */
Value nth_weekday_named(Text name);

/* Which occurrence is meant: 1 when it is None or 0. */
static inline int64_t nth_weekday_count(const NthWeekday *weekday) {
    return is_none(weekday->nth) || weekday->nth.integer == 0 ? 1 : weekday->nth.integer;
}

#endif

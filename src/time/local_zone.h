/* The local time zone. It is UTC until local_zone_use_machine is called.
 *
 * A function that takes a Vm fails if TZ names a zone that is not installed. It then still gives a
 * value in range, so the caller may go on and check once. */
#ifndef AIRPACT_TIME_LOCAL_ZONE_H
#define AIRPACT_TIME_LOCAL_ZONE_H

#include "time/calendar.h"
#include "time/zone_rule.h"

/* This year's two settings of the clocks, as Python's time module finds them. */
typedef struct {
    Period standard;
    Period daylight; /* at the same offset if the clocks do not change */
} Seasons;

bool local_zone_check(Vm *vm);

/* Fails if Airflow's default_timezone, which it gives to naive dates, is set to other than UTC. */
bool default_zone_check(Vm *vm);

/* These two need local_zone_check first. Their abbreviations last as long as the process. */
Period local_period(Instant instant);
Seasons local_seasons(void);

/* What the local clocks show at `instant`, and whether they show it for the second time. */
Wall local_wall_at(Vm *vm, Instant instant, bool *fold);

/* When they show `wall`. Where they show it twice, or skip it, `fold` chooses as in Python. */
Instant local_instant(Vm *vm, Wall wall, bool fold);

/* C's mktime: seconds since 1970. */
int64_t local_mktime(Vm *vm, Civil civil, int dst_flag);

/* The zone's name as dateutil's gettz() finds it, and as pendulum does: a str. */
Value local_name_for_dateutil(Vm *vm);
Value local_name_for_pendulum(Vm *vm);

#endif

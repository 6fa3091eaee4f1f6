/* An IANA time zone, read from a TZif file (RFC 8536) and answering as Python's zoneinfo does. */
#ifndef AIRPACT_TIME_ZONE_H
#define AIRPACT_TIME_ZONE_H

#include "time/calendar.h"
#include "time/zone_rule.h"

typedef struct Zone Zone;

/* Borrows `file`. NULL when it is not a TZif file, with no error pending unless memory ran out. */
const Zone *zone_parse(Vm *vm, Text file);

/* The period in force when the clocks show `wall`. Where they show it twice, or skip it, `fold`
 * chooses the period after the change. */
const Period *zone_period_at_wall(const Zone *zone, Wall wall, bool fold);

/* The period at `instant`, and whether the clocks are then showing a time for the second time. */
const Period *zone_period_at_instant(const Zone *zone, Instant instant, bool *fold);

/* The zone's only period, or NULL when it has had several. */
const Period *zone_only_period(const Zone *zone);

/* Daylight saving as dateutil infers it, from the standard time before and after. False when the
 * two disagree, as where a country moved its standard time during a summer. */
bool zone_evident_saving(const Zone *zone, Wall wall, bool fold, int *saving);

/* Whether both were read from files with the same bytes. */
bool zone_equal(const Zone *a, const Zone *b);

#endif

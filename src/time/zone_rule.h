/* The POSIX rule that ends a zone's file, such as CET-1CEST,M3.5.0,M10.5.0/3. It gives every
 * change of the clocks after the last one that the file lists. */
#ifndef AIRPACT_TIME_ZONE_RULE_H
#define AIRPACT_TIME_ZONE_RULE_H

#include <stdint.h>

#include "base/text.h"

/* How a zone's clocks are set for a stretch of time. */
typedef struct {
    int offset; /* seconds east of UTC */
    int saving; /* the part of `offset` that zoneinfo takes for daylight saving */
    bool is_dst;
    Text abbreviation;
} Period;

typedef struct {
    int64_t at; /* seconds since 1970, in UTC */
    const Period *before;
    const Period *after;
} ClockChange;

typedef struct {
    enum { RULE_WEEKDAY_OF_MONTH, RULE_DAY_WITHOUT_LEAP, RULE_DAY_FROM_ZERO } kind;
    int month, week, day;
    int seconds; /* after midnight on the clock in force */
} RuleDate;

typedef struct {
    Period standard;
    Period daylight; /* not is_dst when the clocks never change */
    RuleDate start, end;
} ZoneRule;

/* The abbreviations borrow from `text`. */
bool zone_rule_parse(Text text, ZoneRule *rule);

/* The start of daylight time in `year`, or its end. */
ClockChange zone_rule_change(const ZoneRule *rule, int year, bool start);

#endif

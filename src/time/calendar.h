/* The proleptic Gregorian calendar, as plain arithmetic. Days are counted from 1970-01-01, and
 * weekdays from Monday as 0. */
#ifndef AIRPACT_TIME_CALENDAR_H
#define AIRPACT_TIME_CALENDAR_H

#include "time/time.h"

#define MICROS_PER_MINUTE (60 * MICROS_PER_SECOND)
#define MICROS_PER_HOUR (60 * MICROS_PER_MINUTE)
#define MICROS_PER_DAY (24 * MICROS_PER_HOUR)

enum {
    SECONDS_PER_HOUR = 3600,
    SECONDS_PER_DAY = 86400,
    FIRST_YEAR = 1,
    LAST_YEAR = 9999,
    FIRST_DAY = -719162, /* 0001-01-01, Python's ordinal 1 */
    LAST_DAY = 2932896,  /* 9999-12-31 */
};

/* A reading of a wall clock: microseconds since it showed 1970-01-01T00:00:00. */
typedef int64_t Wall;

#define FIRST_WALL (FIRST_DAY * MICROS_PER_DAY)
#define LAST_WALL ((LAST_DAY + 1) * MICROS_PER_DAY - 1)

typedef enum {
    FIELD_YEAR,
    FIELD_MONTH,
    FIELD_DAY,
    FIELD_HOUR,
    FIELD_MINUTE,
    FIELD_SECOND,
    FIELD_MICROSECOND,
    FIELD_COUNT,
} CivilField;

typedef union {
    struct {
        int year, month, day, hour, minute, second, microsecond;
    };
    int fields[FIELD_COUNT];
} Civil;

typedef struct {
    int year, week;
} IsoWeek;

/* In English. The first three letters of each are its abbreviation. */
extern const char *const MONTH_NAMES[12];
extern const char *const WEEKDAY_NAMES[7];

/* Python's // and %, for a positive divisor. */
static inline int64_t floor_divide(int64_t dividend, int64_t divisor) {
    return dividend / divisor - (dividend % divisor < 0);
}

static inline int64_t floor_modulo(int64_t dividend, int64_t divisor) {
    return dividend % divisor + (dividend % divisor < 0 ? divisor : 0);
}

static inline int64_t wall_day(Wall wall) {
    return floor_divide(wall, MICROS_PER_DAY);
}

static inline Wall wall_clock(Wall wall) {
    return floor_modulo(wall, MICROS_PER_DAY);
}

static inline bool wall_is_valid(Wall wall) {
    return wall >= FIRST_WALL && wall <= LAST_WALL;
}

static inline int weekday_of(int64_t day) {
    return (int)floor_modulo(day + 3, 7);
}

bool is_leap_year(int64_t year);
int days_in_year(int64_t year);
int days_in_month(int64_t year, int month);

/* `day` may lie outside the month: it is counted from the month's start. */
int64_t day_number(int64_t year, int month, int64_t day);

Civil civil_of(Wall wall);
Wall wall_of(Civil civil);

/* Python's complaint about the first field that is out of range, or NULL. */
const char *civil_fault(Civil civil);

/* From 1. */
int day_of_year(Civil civil);

IsoWeek iso_week_of(int year, int year_day, int weekday);
IsoWeek wall_iso_week(Wall wall);

/* The day of an ISO week date, whose weekdays are 1 to 7. The week may lie outside the year. */
int64_t iso_week_day(int year, int week, int weekday);

/* The same, but false unless the year has that week and the day is in range. */
bool iso_week_find(int year, int week, int weekday, int64_t *day);

#endif

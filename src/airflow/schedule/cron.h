/* Cron strings, in the dialect of croniter, which Airflow uses. They are matched against a wall
 * clock that never jumps; timetable.h adds zones. */
#ifndef AIRPACT_AIRFLOW_SCHEDULE_CRON_H
#define AIRPACT_AIRFLOW_SCHEDULE_CRON_H

#include "time/calendar.h"

/* In the order in which a cron string has them. The last is optional. */
typedef enum {
    CRON_MINUTE,
    CRON_HOUR,
    CRON_DAY,
    CRON_MONTH,
    CRON_WEEKDAY, /* Sunday is 0 */
    CRON_SECOND,
    CRON_FIELD_COUNT,
} CronField;

enum {
    CRON_LAST = 0, /* stands for `L` among days and among weeks, which both count from 1 */
    CRON_EVERY_HOUR = (1 << 24) - 1,
};

typedef struct {
    uint64_t allowed[CRON_FIELD_COUNT]; /* a bit for each value */
    uint8_t weeks[7];   /* `5#2` and `L5`: by weekday, a bit for each week; all 0 without them */
    int weekday_near;   /* `15W`: the day whose nearest weekday is meant, or 0 */
    bool is_either_day; /* a match of the day or of the weekday is enough */
} Cron;

/* What one of Airflow's presets, such as @daily, stands for. Any other text stays as it is. */
Text cron_without_preset(Text text);

/* Fails with UnsupportedError for what Airflow refuses, and for these parts of the dialect: a field
 * for the year, random values, `*` in a list, and plain weekdays in a list with numbered ones. */
bool cron_parse(Vm *vm, Text text, Cron *cron);

/* The nearest match after `from`, or before it if `direction` is -1. False if there is none within
 * 50 years, where croniter gives up too. */
bool cron_search(const Cron *cron, Wall from, int direction, Wall *found);

#endif

/* When Airflow's scheduler starts the runs of a DAG, and which dates it gives them.
 *
 * tests/timetables/compare.py holds all of this to each release's own classes. A Timetable borrows
 * its zone, and no function on it allocates or records an error. */
#ifndef AIRPACT_AIRFLOW_SCHEDULE_TIMETABLE_H
#define AIRPACT_AIRFLOW_SCHEDULE_TIMETABLE_H

#include "airflow/release.h"
#include "airflow/scenario.h"
#include "airflow/schedule/cron.h"
#include "time/tzinfo.h"

/* A timedelta, or a relativedelta that only adds. Neither part is negative. */
typedef struct {
    int64_t months;
    int64_t seconds;
} TimeSpan;

/* A switch of a DAG or a deployment, which may be left to the release's default. */
typedef enum { SWITCH_DEFAULT, SWITCH_OFF, SWITCH_ON } Switch;

typedef enum {
    TIMETABLE_PLAIN,    /* a bare cron string or timedelta, which becomes one of the other two */
    TIMETABLE_TRIGGER,  /* a run's interval ends when it starts, and is empty unless one is given */
    TIMETABLE_INTERVAL, /* a run's interval reaches back to the run before it */
} TimetableKind;

/* A schedule as its author wrote it, and the setting that bears on it. */
typedef struct {
    TimetableKind kind;
    Text cron; /* without `data`, the schedule is `delta` */
    TimeSpan delta;
    TimeSpan interval;    /* a trigger timetable's */
    const Tz *zone;       /* the cron string's; NULL is UTC */
    Timestamp start, end; /* the DAG's; each may be NO_DATE */
    Switch catchup;
    /* [scheduler] create_cron_data_intervals. No release reads create_delta_data_intervals. */
    Switch creates_intervals;
} TimetableSpec;

typedef struct {
    TimetableSpec spec; /* with its kind, zone and catchup settled */
    Cron cron;
} Timetable;

typedef struct {
    Timestamp logical_date;
    Timestamp data_interval_start;
    Timestamp data_interval_end;
    Timestamp run_after; /* when it starts */
} RunDates;

/* The timetable that `release` makes of `spec`. False, with an UnsupportedError. */
bool timetable_init(Vm *vm, Timetable *timetable, const TimetableSpec *spec,
                    const Release *release);

/* Each function below is false if there is no such run, within the years 1 to 9999.
 *
 * The runs of a delta are counted from the DAG's start date. Without one they are counted from
 * 1970, as Airflow also does for an interval timetable without catchup. A trigger timetable without
 * catchup really counts from when the DAG was switched on, which is taken to be by its start. */

/* The last scheduled run that starts at or before `moment`. */
bool timetable_last_run(const Timetable *timetable, Timestamp moment, RunDates *run);

/* The first scheduled run whose logical date is `date` or later. */
bool timetable_first_run(const Timetable *timetable, Timestamp date, RunDates *run);

/* The scheduled run that is known to start at exactly `moment`, whenever a delta counts from. */
bool timetable_run_starting(const Timetable *timetable, Timestamp moment, RunDates *run);

/* The same for the one that is known to have this logical date. */
bool timetable_run_dated(const Timetable *timetable, Timestamp date, RunDates *run);

/* A run that is triggered by hand at `moment`, with that as its logical date. */
bool timetable_manual_run(const Timetable *timetable, Timestamp moment, RunDates *run);

#endif

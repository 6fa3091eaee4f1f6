/* The dates of one run of a user's DAG, by its real schedule and zone. */
#ifndef AIRPACT_DAGS_RUN_DATES_H
#define AIRPACT_DAGS_RUN_DATES_H

#include "dags/symbolic/context.h"

/* How a moment names a run. */
typedef enum {
    BY_START, /* the last to start at or before it; one that is not scheduled starts right then */
    BY_DATE,  /* it is the logical date */
    BY_DAY,   /* the first whose logical date is in the 24 hours from it, or else as BY_DATE */
    NEAR,     /* as BY_START, or else the DAG's first run, or else as BY_DATE */
} RunNaming;

typedef struct {
    RunNaming naming;
    Timestamp moment;
} RunName;

typedef struct {
    RunDates dates;    /* each is NO_DATE if it is not known, or if the run has none */
    const char *doubt; /* what had to be assumed or could not be told, as a clause; or NULL */
} DatedRun;

/* Finds the run under `release`. Only BY_START can fail: if there is no such run, or no telling. */
bool dag_find_run(const Dag *dag, RunKind kind, RunName name, const Release *release, DatedRun *run,
                  GError **error);

/* The name of the zone in which the DAG's schedule is read, which is never freed. It is NULL if
 * that can't be told, and empty if the DAG names none, so that the deployment's applies. */
const char *dag_zone_name(const Dag *dag, const Release *release);

/* How the day of a run's logical date in UTC compares with its day in the schedule's zone. */
typedef struct {
    size_t runs;      /* that were looked at, through the seasons */
    size_t shifted;   /* those of them whose two days differ */
    bool is_ahead;    /* the zone's day is the later */
    const char *zone; /* its name, which is never freed */
    bool is_counted;  /* false in one that is all zeros */
} DayShift;

/* No run is shifted unless the DAG has a cron schedule in a zone that is known by name. */
DayShift dag_day_shift(const Dag *dag, const Release *release);

/* Writes the dates that are known into a scenario's `run`. */
void run_dates_store(const RunDates *dates, json_t *run);

/* New JSON: the moment as a scenario has it. */
json_t *timestamp_json(Timestamp moment);

/* New JSON: the DAG's start dates as a scenario's `dag.attributes`. NULL if they are not known. */
json_t *dag_start_attributes(const Dag *dag);

/* New JSON: the DAG's schedule as a scenario's `dag.schedule`. NULL if it has none, or one that
 * could not be read or that a scenario can't describe. */
json_t *dag_schedule_json(const Dag *dag, const Release *release);

/* A new scenario as task_scenario gives it, with those dates and the DAG's schedule. */
json_t *dated_scenario(const Dag *dag, const Task *task, RunKind kind, const Release *release,
                       const RunDates *dates);

#endif

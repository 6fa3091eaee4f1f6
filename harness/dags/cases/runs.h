/* The runs in which one of a user's templates is tried. */
#ifndef AIRPACT_DAGS_CASES_RUNS_H
#define AIRPACT_DAGS_CASES_RUNS_H

#include "airflow/release.h"
#include "dags/cases/samples.h"

/* One run in which the template is tried. */
typedef struct {
    char *title; /* such as "manual, with defaults" */
    json_t *scenario;
    bool is_dateless; /* the run has no logical date */
} TrialRun;

/* It owns both members. */
typedef struct {
    GArray *items; /* of TrialRun */
    char *gap;     /* what they leave unproved, or NULL */
} Runs;

/* Chooses the runs for one template, and makes up the values that it reads. It resets `vm`. */
Runs runs_to_try(Vm *vm, const Dag *dag, const Task *task, const DagString *string,
                 const Release *release);

void runs_clear(Runs *runs);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Runs, runs_clear)

#endif

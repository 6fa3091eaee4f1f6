/* The runs in which one of a user's templates is tried. */
#ifndef AIRPACT_DAGS_CASES_RUNS_H
#define AIRPACT_DAGS_CASES_RUNS_H

#include "airflow/release.h"
#include "dags/cases/samples.h"

/* It owns both members. */
typedef struct {
    json_t *scenarios; /* by the run's title, such as "manual, with defaults" */
    char *gap;         /* what they leave unproved, or NULL */
} Runs;

Runs runs_to_try(Vm *vm, const Dag *dag, const Task *task, const DagString *string,
                 const Release *release);

void runs_clear(Runs *runs);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Runs, runs_clear)

#endif

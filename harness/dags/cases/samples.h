/* A scenario for one of a user's templates, with made-up values for all that it reads. */
#ifndef AIRPACT_DAGS_CASES_SAMPLES_H
#define AIRPACT_DAGS_CASES_SAMPLES_H

#include "airflow/release.h"
#include "dags/symbolic/context.h"

/* The path of a scenario that renders the string as its operator would. */
TaskPath dag_string_path(const Task *task, const DagString *string);

/* The run to make values up for, and how. */
typedef struct {
    RunKind kind;
    const Release *release;
    bool follows_success; /* the run has a previous one that succeeded */
    bool uses_defaults;   /* a key that is read with `get` has no sample */
    const char *text;     /* what each made-up value is; it needs no escaping in JSON */
} Sampling;

typedef struct {
    json_t *scenario;     /* owned, and stands alone; NULL if there is an obstacle */
    const char *obstacle; /* why the template can't be put to a target */
    const char *caveat;   /* why the scenario covers only a part of it, or NULL */
    bool always_fails;    /* whatever values are made up */
    bool reads_empty;     /* a collection that is empty only for want of a sample */
} Sampled;

/* It resets `vm`. The caller clears the result. */
Sampled sample_string(Vm *vm, const Dag *dag, const Task *task, const DagString *string,
                      const Sampling *sampling);

/* Whether the scenario's template, or a file that it includes, holds `word`. */
bool scenario_mentions(const json_t *scenario, const char *word);

void sampled_clear(Sampled *sampled);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sampled, sampled_clear)

#endif

/* The kinds of run that a user's DAG can have, and the scenario of one of its tasks in a run. */
#ifndef AIRPACT_DAGS_SYMBOLIC_SCENARIO_H
#define AIRPACT_DAGS_SYMBOLIC_SCENARIO_H

#include "airflow/scenario.h"
#include "dags/folder.h"

typedef enum { RUN_SCHEDULED, RUN_ASSET_TRIGGERED, RUN_MANUAL, RUN_BACKFILL } RunKind;

/* By RunKind, as a scenario spells them; then NULL. */
extern const char *const RUN_KIND_NAMES[];

/* Whether the DAG's schedule lets it have such runs. Any DAG can be run by hand. */
bool dag_has_runs(const Dag *dag, RunKind kind, const Release *release);

/* A manual run has one unless whoever starts it says otherwise. */
bool run_has_logical_date(const Dag *dag, RunKind kind, const Release *release);

/* Whether its schedule, or a DAG that starts it, gives it runs without a logical date. */
bool dag_has_dateless_runs(const Dag *dag, const Release *release);

/* A new scenario of the task, with no fields and the default dates. */
json_t *task_scenario(const Dag *dag, const Task *task, RunKind kind, const Release *release);

/* The run of such a scenario, as the runtime has it. */
RunSpec default_run(const Dag *dag, RunKind kind, const Release *release);

/* Takes away the logical date and the data interval. */
void run_drop_dates(RunSpec *run);

/* Which params are opaque, since whoever starts the run may give them a value. */
typedef enum {
    OPEN_NO_PARAM,
    OPEN_EMPTY_PARAMS, /* those whose default is None or empty text */
    OPEN_DAG_PARAMS,   /* those, and all of the DAG's */
} OpenParams;

typedef struct {
    const Task *task;
    RunSpec run;
    const json_t *schedule; /* as a scenario's `dag.schedule`, or NULL */
    OpenParams open_params;
} TaskRun;

/* What the runtime would read from task_scenario, had that been given this run. It lives in `vm`.
 * False, with the error pending. */
bool task_run_scenario(Vm *vm, const Dag *dag, const TaskRun *run, const Release *release,
                       Scenario *scenario);

/* A copy of `json` in `vm`; absent if it is NULL. */
Value value_of_json(Vm *vm, const json_t *json);

Value text_list_value(Vm *vm, TextList texts);

#endif

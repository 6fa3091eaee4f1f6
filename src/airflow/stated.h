/* What a task file states, and so what its templates may read. Nothing of the sample scenario
 * stands in for the rest. */
#ifndef AIRPACT_AIRFLOW_STATED_H
#define AIRPACT_AIRFLOW_STATED_H

#include "airflow/scenario.h"

/* As scenario_read, for a task file. A fact that it neither gives nor implies is unknown. */
bool stated_read(Vm *vm, Value document, const char *foreign_keys, const Release *release,
                 Scenario *scenario);

static inline bool is_task_file(const Scenario *scenario) {
    return !is_absent(scenario->document);
}

/* Marks as unknown what `given`, the `source_dag_run` of a task file's asset event, leaves out.
 * `source` was read from it. */
void stated_source_run(Vm *vm, Value given, Scenario *source);

/* What the task file has under a dotted key such as "run.type", or absent. */
Value stated_find(const Scenario *scenario, Text key);

#endif

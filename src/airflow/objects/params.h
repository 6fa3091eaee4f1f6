/* Params: the DAG's, overridden by the task's, overridden by the run's conf, key by key. */
#ifndef AIRPACT_AIRFLOW_OBJECTS_PARAMS_H
#define AIRPACT_AIRFLOW_OBJECTS_PARAMS_H

#include "airflow/objects/model.h"

/* Param(**arguments), for a dict: `default`, `description`, and the keywords of a JSON Schema. */
Value param_new(Vm *vm, Value arguments);

/* What a Param holds, which may be absent. Any other value is given back. */
Value param_default(Value declared);

/* Whether each Param's final value satisfies its schema, which Airflow checks before it renders. */
bool params_check(Vm *vm, const Scenario *scenario);

/* The getters of `params`, a plain dict, and of `dag.params` and `task.params`, which are not. */
Value params_key(Vm *vm, Instance *keys);
Value dag_params(Vm *vm, Instance *dag);
Value task_params(Vm *vm, Instance *task);

#endif

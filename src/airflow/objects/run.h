/* The run and the task instance, as templates see them. Each function is a Member's getter. */
#ifndef AIRPACT_AIRFLOW_OBJECTS_RUN_H
#define AIRPACT_AIRFLOW_OBJECTS_RUN_H

#include "airflow/objects/model.h"

Value run_id_key(Vm *vm, Instance *keys);
Value dag_run_key(Vm *vm, Instance *keys);
Value ti_key(Vm *vm, Instance *keys);

/* What Airflow sets on `ti` after the last field. It shows when a native field holds `ti` itself.
 */
void ti_finish_rendering(Vm *vm, Context *context);

/* The run of `source`, as the `source_dag_run` of an asset event. It borrows `source`. */
Value source_run_new(Vm *vm, const Scenario *source);

#endif

/* The run and the task instance, as templates see them. Each function is a Member's getter. */
#ifndef AIRPACT_AIRFLOW_OBJECTS_RUN_H
#define AIRPACT_AIRFLOW_OBJECTS_RUN_H

#include "airflow/objects/model.h"

Value run_id_key(Vm *vm, Instance *keys);
Value dag_run_key(Vm *vm, Instance *keys);
Value ti_key(Vm *vm, Instance *keys);
Value ti_stats_tags(Vm *vm, Instance *ti);

bool run_has_previous(const RunSpec *run);

/* For a `member` of ti that describes the previous run: None when there was none. Of one that there
 * was, a scenario holds only four dates, so it is refused. */
Value no_previous_run(Vm *vm, const Context *context, const char *member);

/* What Airflow sets on `ti` after the last field. It shows when a native field holds `ti` itself.
 */
void ti_finish_rendering(Vm *vm, Context *context);

/* The run of `source`, as the `source_dag_run` of an asset event. It borrows `source`. */
Value source_run_new(Vm *vm, const Scenario *source);

#endif

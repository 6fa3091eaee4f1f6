/* The dates that only Airflow 2's context has, and those that it works out from the schedule. */
#ifndef AIRPACT_AIRFLOW_AIRFLOW2_DATES_H
#define AIRPACT_AIRFLOW_AIRFLOW2_DATES_H

#include "airflow/objects/model.h"

/* Each is the getter of a key of the context. */
Value yesterday_ds(Vm *vm, Instance *keys);
Value yesterday_ds_nodash(Vm *vm, Instance *keys);
Value tomorrow_ds(Vm *vm, Instance *keys);
Value tomorrow_ds_nodash(Vm *vm, Instance *keys);
Value next_execution_date(Vm *vm, Instance *keys);
Value next_ds(Vm *vm, Instance *keys);
Value next_ds_nodash(Vm *vm, Instance *keys);
Value prev_execution_date(Vm *vm, Instance *keys);
Value prev_ds(Vm *vm, Instance *keys);
Value prev_ds_nodash(Vm *vm, Instance *keys);
Value prev_execution_date_success(Vm *vm, Instance *keys);
Value inferred_interval_start(Vm *vm, Instance *keys);
Value inferred_interval_end(Vm *vm, Instance *keys);

/* Methods of the DAG. */
Value dag_following_schedule(Vm *vm, Value dag, const Value *args);
Value dag_previous_schedule(Vm *vm, Value dag, const Value *args);

/* Whether the run was started from outside, rather than by the scheduler. */
bool run_is_external(const RunSpec *run);

/* The UnsupportedError for reading a date of a run that has no logical date. */
Value refuse_dateless_run(Vm *vm, const Instance *owner);

/* Fails as Airflow 2 does when the previous run has only one end of its interval. */
bool previous_interval_check(Vm *vm, const Scenario *scenario);

#endif

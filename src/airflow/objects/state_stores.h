/* The context's task_state_store and asset_state_store. Each function is a Member's getter. */
#ifndef AIRPACT_AIRFLOW_OBJECTS_STATE_STORES_H
#define AIRPACT_AIRFLOW_OBJECTS_STATE_STORES_H

#include "airflow/objects/model.h"

Value task_state_store_key(Vm *vm, Instance *keys);

/* Absent for a task without inlets or outlets. */
Value asset_state_store_key(Vm *vm, Instance *keys);

#endif

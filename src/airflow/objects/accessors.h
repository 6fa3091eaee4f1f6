/* The context's `var` and `conn`: Airflow's variables and connections, looked up by name. */
#ifndef AIRPACT_AIRFLOW_OBJECTS_ACCESSORS_H
#define AIRPACT_AIRFLOW_OBJECTS_ACCESSORS_H

#include "airflow/objects/model.h"

#define VARIABLE_PREFIX "AIRFLOW_VAR_"
#define CONNECTION_PREFIX "AIRFLOW_CONN_"

/* Each is a Member's getter. */
Value var_key(Vm *vm, Instance *keys);
Value conn_key(Vm *vm, Instance *keys);

#endif

/* The context's `var` and `conn`: Airflow's variables and connections, looked up by name. */
#ifndef AIRPACT_AIRFLOW_OBJECTS_ACCESSORS_H
#define AIRPACT_AIRFLOW_OBJECTS_ACCESSORS_H

#include "airflow/objects/model.h"

#define VARIABLE_PREFIX "AIRFLOW_VAR_"
#define CONNECTION_PREFIX "AIRFLOW_CONN_"

/* Each is a Member's getter. */
Value var_key(Vm *vm, Instance *keys);
Value conn_key(Vm *vm, Instance *keys);

/* The value of the variable `prefix` + `name` in capitals, or absent. `environment` may be NULL. */
Value find_in_environment(Vm *vm, char *const *environment, const char *prefix, Text name);

/* A Variable, or a connection. Each is absent if there is no such thing. */
Value variable_find(Vm *vm, const Context *context, Text key, bool parses_json);
Value connection_find(Vm *vm, const Context *context, Text id);

#endif

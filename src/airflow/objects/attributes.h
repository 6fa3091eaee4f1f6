/* The attributes that a scenario sets on its DAG or its task. */
#ifndef AIRPACT_AIRFLOW_OBJECTS_ATTRIBUTES_H
#define AIRPACT_AIRFLOW_OBJECTS_ATTRIBUTES_H

#include "airflow/scenario.h"

/* The DAG's or a task's attribute `name`, given in the scenario as `value`, converted as Airflow's
 * constructors convert it. Absent where they put their default in its place. */
Value attribute_convert(Vm *vm, Text name, Value value);

/* Fails with UnsupportedError on an attribute of the scenario's DAG or task whose effects go beyond
 * its own value, and are not modelled. */
bool attributes_check(Vm *vm, const Scenario *scenario);

/* Where `missing` has the DAG's or the task's attributes: the key of a task file that sets the one
 * called `name`, in the Vm's memory. NULL if there is none. */
const char *attribute_key(Vm *vm, const Scenario *scenario, Facts missing, Text name);

#endif

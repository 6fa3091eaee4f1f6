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

#endif

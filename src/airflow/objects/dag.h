/* The DAG as templates see it. It has the scenario's task and those directly upstream of it. */
#ifndef AIRPACT_AIRFLOW_OBJECTS_DAG_H
#define AIRPACT_AIRFLOW_OBJECTS_DAG_H

#include "airflow/objects/model.h"

/* The getter of the context's `dag`. */
Value dag_key(Vm *vm, Instance *keys);

/* The DAG's or a task's attribute `name`, given in the scenario as `value`, converted as Airflow's
 * constructors convert it. Absent where they put their default in its place. */
Value attribute_convert(Vm *vm, Text name, Value value);

/* Fails with UnsupportedError on an attribute of the scenario's DAG or task whose effects go beyond
 * its own value, and are not modelled. */
bool attributes_check(Vm *vm, const Scenario *scenario);

#endif

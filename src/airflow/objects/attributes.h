/* The attributes that a scenario sets on its DAG or its task. */
#ifndef AIRPACT_AIRFLOW_OBJECTS_ATTRIBUTES_H
#define AIRPACT_AIRFLOW_OBJECTS_ATTRIBUTES_H

#include "airflow/scenario.h"

/* The DAG's or a task's attribute `name`, given in the scenario as `value`, converted as Airflow's
 * constructors convert it. Absent where they put their default in its place. */
Value attribute_convert(Vm *vm, const Release *release, Text name, Value value);

/* Fails with UnsupportedError on an attribute of the scenario's DAG or task whose effects go beyond
 * its own value, and are not modelled. */
bool attributes_check(Vm *vm, const Scenario *scenario);

/* Where `missing` has the DAG's or the task's attributes: the key of a task file that sets the one
 * called `name`, in the Vm's memory. NULL if there is none. */
const char *attribute_key(Vm *vm, const Scenario *scenario, Facts missing, Text name);

/* An argument of the operator, given among the task's attributes or else in default_args; or
 * absent. */
Value operator_argument(const Scenario *scenario, Text name);

#define NATIVE_ARGUMENT "render_template_as_native_obj"

/* Whether the output of a field is joined natively: by the task's own choice, or else by its DAG's.
 * The environment is the DAG's either way, since the task runner hands that one to the operator. */
bool task_joins_natively(Vm *vm, const Scenario *scenario);

#endif

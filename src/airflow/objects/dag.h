/* The DAG as templates see it. It has the scenario's task and those directly upstream of it. */
#ifndef AIRPACT_AIRFLOW_OBJECTS_DAG_H
#define AIRPACT_AIRFLOW_OBJECTS_DAG_H

#include "airflow/objects/model.h"

/* The getter of the context's `dag`. */
Value dag_key(Vm *vm, Instance *keys);

#endif

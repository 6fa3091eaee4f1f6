/* A DAG's timetable. Those of the Task SDK only describe a schedule: they have no `summary`, and
 * compute no dates. */
#ifndef AIRPACT_AIRFLOW_OBJECTS_TIMETABLE_H
#define AIRPACT_AIRFLOW_OBJECTS_TIMETABLE_H

#include "airflow/objects/model.h"

/* The getter of dag.timetable. */
Value dag_timetable(Vm *vm, Instance *dag);

#endif

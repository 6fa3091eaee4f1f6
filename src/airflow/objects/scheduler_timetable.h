/* A DAG's timetable in the releases where it is the scheduler's own class, which computes dates. */
#ifndef AIRPACT_AIRFLOW_OBJECTS_SCHEDULER_TIMETABLE_H
#define AIRPACT_AIRFLOW_OBJECTS_SCHEDULER_TIMETABLE_H

#include "airflow/objects/model.h"
#include "airflow/schedule/timetable.h"

/* The getter of dag.timetable. */
Value scheduler_timetable(Vm *vm, Instance *dag);

/* Whether the scenario's schedule is a cron string or a timedelta, bare or in a timetable. */
bool schedule_is_periodic(const Scenario *scenario);

/* The Timetable of such a schedule, with no start or end. `owner` is any instance of the context.
 */
bool schedule_read(Vm *vm, const Instance *owner, Timetable *timetable);

/* Reads an argument that must be a datetime with a time zone. */
bool schedule_argument(Vm *vm, Value argument, Timestamp *out);

/* The UnsupportedError for a run that a Timetable did not find. */
Value refuse_missing_run(Vm *vm);

#endif

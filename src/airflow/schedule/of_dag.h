/* What follows from a DAG's start date and schedule. */
#ifndef AIRPACT_AIRFLOW_SCHEDULE_OF_DAG_H
#define AIRPACT_AIRFLOW_SCHEDULE_OF_DAG_H

#include "airflow/schedule/timetable.h"

/* The start date that gives a DAG its zone: its `own`, or the one in its default_args. Each is a
 * datetime, None or absent. */
Value zone_giving_date(Value own, Value by_default, const Release *release);

/* The zone of a DAG with that date, or NULL if it has none, which leaves it to the deployment. */
const Tz *zone_of_date(Vm *vm, Value date);

/* The dates of a scheduled run of the scenario's DAG that starts at `run.run_after`. False, with no
 * error pending, unless they are certain. */
bool scheduled_run_dates(Vm *vm, const Scenario *scenario, RunDates *dates);

/* The scenario's `dag.timezone`, if its DAG has no other start date than it gives. */
Value scenario_dag_zone(Vm *vm, const Scenario *scenario);

#endif

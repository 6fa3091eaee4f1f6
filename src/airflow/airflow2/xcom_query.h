/* Pulling and pushing XComs on Airflow 2, where a pull is a query of the database. */
#ifndef AIRPACT_AIRFLOW_AIRFLOW2_XCOM_QUERY_H
#define AIRPACT_AIRFLOW_AIRFLOW2_XCOM_QUERY_H

#include "airflow/objects/model.h"

/* Methods of the task instance. */
#define XCOM_QUERY_SIGNATURE                                                                       \
    "task_ids?, dag_id?, key?, include_prior_dates?, session?, *, map_indexes?, default?"
Value xcom_query(Vm *vm, Value ti, const Value *args);
Value xcom_insert(Vm *vm, Value ti, const Value *args); /* key, value */

/* What a pull of one task and key gives, for what Scenario.xcoms holds there; absent for absent. */
Value xcom_query_stored(Vm *vm, Value stored);

#endif

/* XComs: pulling and pushing from a template, and references to them in a field. */
#ifndef AIRPACT_AIRFLOW_OBJECTS_XCOM_H
#define AIRPACT_AIRFLOW_OBJECTS_XCOM_H

#include "airflow/objects/model.h"

#define XCOM_RETURN_KEY "return_value"

/* Methods of the task instance. */
#define XCOM_PULL_SIGNATURE                                                                        \
    "task_ids?, dag_id?, key?, include_prior_dates?, *, map_indexes?, default?, run_id?"
Value xcom_pull(Vm *vm, Value ti, const Value *args);
Value xcom_push(Vm *vm, Value ti, const Value *args);

/* What the instances of a mapped task pushed under one key, given as a list. It stands in
 * Scenario.xcoms where a single value would. */
Value xcom_mapped(Vm *vm, Value values);

/* Whether one of the XComs of that task is from xcom_mapped. */
bool xcom_is_from_mapped_task(const Scenario *scenario, Text task_id);

/* The list that a reference to a mapped task has resolved to; any other value as it is. */
Value xcom_sequence_items(Value value);

/* The list that such a value holds, or absent for any other value. */
Value xcom_mapped_values(Value stored);

/* A copy of `value` as Airflow's serializers give it back. */
Value xcom_round_trip(Vm *vm, Value value);

/* An XComArg. */
typedef struct {
    Object object;
    Text dag_id;
    Text task_id;
    Text operator_name;
    Text key;
} XComReference;

extern const Class XCOM_REFERENCE_CLASS;

/* A copy of `reference`, whose `object` may be left zeroed. */
Value xcom_reference_new(Vm *vm, XComReference reference);

/* The value pulled. A missing return value is None, and any other missing key XComNotFound.
 * Of a mapped task, it is a sequence of what every instance pushed. */
Value xcom_reference_resolve(Vm *vm, Context *context, const XComReference *reference);

#endif

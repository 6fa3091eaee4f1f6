/* `dag_run` and `ti` on Airflow 2. Each function is the getter of a key of the context. */
#ifndef AIRPACT_AIRFLOW_AIRFLOW2_ROWS_H
#define AIRPACT_AIRFLOW_AIRFLOW2_ROWS_H

#include "airflow/objects/model.h"

Value dag_run_row_key(Vm *vm, Instance *keys);
Value ti_row_key(Vm *vm, Instance *keys);

#endif

/* The context's `var` and `conn` on Airflow 2. Each function is a Member's getter. */
#ifndef AIRPACT_AIRFLOW_AIRFLOW2_SECRETS_H
#define AIRPACT_AIRFLOW_AIRFLOW2_SECRETS_H

#include "airflow/objects/model.h"

Value database_var_key(Vm *vm, Instance *keys);
Value database_conn_key(Vm *vm, Instance *keys);

#endif

/* The context's `conf` on Airflow 2: the deployment's configuration, not the run's. */
#ifndef AIRPACT_AIRFLOW_AIRFLOW2_CONFIGURATION_H
#define AIRPACT_AIRFLOW_AIRFLOW2_CONFIGURATION_H

#include "airflow/objects/model.h"

Value configuration_key(Vm *vm, Instance *keys);

#endif

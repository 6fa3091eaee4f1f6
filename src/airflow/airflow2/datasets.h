/* The events of datasets, Airflow 2's assets. Each function is the getter of a key of the context.
 */
#ifndef AIRPACT_AIRFLOW_AIRFLOW2_DATASETS_H
#define AIRPACT_AIRFLOW_AIRFLOW2_DATASETS_H

#include "airflow/objects/model.h"

Value triggering_dataset_events_key(Vm *vm, Instance *keys);
Value dataset_inlet_events_key(Vm *vm, Instance *keys);
Value dataset_outlet_events_key(Vm *vm, Instance *keys);

#endif

/* The context's three mappings from an asset to its events. Each function is a Member's getter. */
#ifndef AIRPACT_AIRFLOW_OBJECTS_ASSET_EVENTS_H
#define AIRPACT_AIRFLOW_OBJECTS_ASSET_EVENTS_H

#include "airflow/objects/model.h"

Value triggering_asset_events_key(Vm *vm, Instance *keys);
Value inlet_events_key(Vm *vm, Instance *keys);
Value outlet_events_key(Vm *vm, Instance *keys);

#endif

/* Assets, and the records of their events. */
#ifndef AIRPACT_AIRFLOW_OBJECTS_ASSETS_H
#define AIRPACT_AIRFLOW_OBJECTS_ASSETS_H

#include "airflow/objects/model.h"

extern const Model ASSET, DATASET;

/* Asset(name, uri, extra=extra), or Airflow 2's Dataset, with the URI in Airflow's normal form.
 * `extra` is a dict. */
Value asset_new(Vm *vm, const Release *release, Text name, Text uri, Value extra);

/* The AssetUniqueKey, a name and a URI, of an asset or of an event's asset; and its bare Asset. */
Value asset_key(Vm *vm, Value asset);
Value asset_of_key(Vm *vm, Value key);

/* What is absent, or NO_DATE, is not known, and fails when it is read. */
typedef struct {
    Value asset;
    Value extra; /* dict */
    Timestamp timestamp;
    Value source_dag_id; /* each a str or None */
    Value source_task_id;
    Value source_run_id;
    Value source_dag_run; /* from source_run_new */
    Value partition_key;
    Value source_map_index; /* int */
} AssetEvent;

/* An event as dag_run.consumed_asset_events holds it. */
Value asset_event_new(Vm *vm, AssetEvent event);

/* The run that sent such an event, or None. */
Value asset_event_source_run(Vm *vm, Instance *event);

/* The same event as triggering_asset_events gives it, and as inlet_events does. */
Value asset_event_as_trigger(Vm *vm, Value event);
Value asset_event_as_inlet(Vm *vm, Context *context, Value event, int64_t id);

#endif

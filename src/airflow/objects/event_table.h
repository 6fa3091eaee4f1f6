/* What the mappings of events have in common: those of assets, and those of Airflow 2's datasets.
 */
#ifndef AIRPACT_AIRFLOW_OBJECTS_EVENT_TABLE_H
#define AIRPACT_AIRFLOW_OBJECTS_EVENT_TABLE_H

#include "airflow/objects/model.h"

typedef struct {
    Object object;
    Context *context;
    Value table; /* dict, by AssetUniqueKey or by a dataset's URI */
} Events;

/* `self` must come from events_new. */
static inline Events *events_of(Value self) {
    return (Events *)self.object;
}

Value events_new(Vm *vm, const Class *type, Context *context, Value table);

/* One whose table holds each of the task's inlets, under what `key_of` gives for it. */
Value events_of_inlets(Vm *vm, const Class *type, Context *context, Value (*key_of)(Vm *, Value));

/* table.setdefault(key, []) */
Value events_under(Vm *vm, Value table, Value key);

/* The repr of the table, between two strings. */
Value events_describe(Vm *vm, Value self, const char *before, const char *after);

/* Slots for their classes. */
Value events_length(Vm *vm, Value self);
Value events_compare(Vm *vm, CompareOp op, Value self, Value other);
Value inlets_of(Vm *vm, Value self);
Value inlets_length(Vm *vm, Value self);
Value outlet_events_str(Vm *vm, Value self);

#endif

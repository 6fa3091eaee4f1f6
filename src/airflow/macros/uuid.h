/* Python's uuid module. */
#ifndef AIRPACT_AIRFLOW_MACROS_UUID_H
#define AIRPACT_AIRFLOW_MACROS_UUID_H

#include "value/value.h"

/* macros.uuid. It fits Property.get. */
Value uuid_module_value(Vm *vm, Value unused);

/* uuid5(NAMESPACE_URL, name), for a str. */
Value uuid_from_name(Vm *vm, Value name);

/* Fills `bytes` from the system's source of randomness. */
bool random_fill(Vm *vm, void *bytes, size_t size);

#endif

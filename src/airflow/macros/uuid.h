/* Python's uuid module. */
#ifndef AIRPACT_AIRFLOW_MACROS_UUID_H
#define AIRPACT_AIRFLOW_MACROS_UUID_H

#include "value/value.h"

/* macros.uuid. It fits Property.get. */
Value uuid_module_value(Vm *vm, Value unused);

/* uuid5(NAMESPACE_URL, name), for a str. */
Value uuid_from_name(Vm *vm, Value name);

#endif

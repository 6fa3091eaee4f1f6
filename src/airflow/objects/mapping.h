/* collections.abc.Mapping: what a class with getitem, iterate and length gets from it. */
#ifndef AIRPACT_AIRFLOW_OBJECTS_MAPPING_H
#define AIRPACT_AIRFLOW_OBJECTS_MAPPING_H

#include "value/object.h"

extern const Class MAPPING_CLASS;

/* ItemsView(mapping) and ValuesView(mapping), of any mapping. */
Value items_view(Vm *vm, Value mapping);
Value values_view(Vm *vm, Value mapping);

#endif

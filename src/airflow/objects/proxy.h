/* lazy_object_proxy.Proxy. It acts as its target, but is not None even when that is. */
#ifndef AIRPACT_AIRFLOW_OBJECTS_PROXY_H
#define AIRPACT_AIRFLOW_OBJECTS_PROXY_H

#include "value/value.h"

Value proxy_new(Vm *vm, Value target);

/* weakref.proxy(target), which differs in that it cannot be called or hashed. */
Value weak_proxy_new(Vm *vm, Value target);

#endif

/* macros.yaml: PyYAML's safe loader and dumper, on the same libyaml that Airflow's use. */
#ifndef AIRPACT_AIRFLOW_MACROS_YAML_MODULE_H
#define AIRPACT_AIRFLOW_MACROS_YAML_MODULE_H

#include "value/object.h"

/* It fits Property.get. */
Value yaml_module_value(Vm *vm, Value unused);

/* What YAML 1.1 takes a scalar for when it has no quotes and no tag. */
typedef enum {
    PLAIN_STR,
    PLAIN_NULL,
    PLAIN_TRUE,
    PLAIN_FALSE,
    PLAIN_INT,
    PLAIN_FLOAT,
    PLAIN_TIMESTAMP,
    PLAIN_SPECIAL, /* << and = */
} PlainScalar;

PlainScalar plain_scalar_kind(Vm *vm, Text text);

/* yaml.safe_load(stream), as a Builtin. */
Value yaml_safe_load(Vm *vm, Value self, const Value *args);

#endif

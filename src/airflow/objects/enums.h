/* Airflow's enums. A member is also the str of its value, yet prints as DagRunType.MANUAL. */
#ifndef AIRPACT_AIRFLOW_OBJECTS_ENUMS_H
#define AIRPACT_AIRFLOW_OBJECTS_ENUMS_H

#include "value/object.h"

typedef struct {
    Class type;
    const char *values; /* space-separated; a member's name is its value in capitals */
} Enum;

extern const Enum DAG_RUN_STATE, DAG_RUN_TYPE, TASK_INSTANCE_STATE, TRIGGER_RULE, WEIGHT_RULE;

/* TriggerRule in the releases where it prints as its value. */
extern const Enum PLAIN_TRIGGER_RULE;

/* The member with that value, or a ValueError. */
Value enum_member(Vm *vm, const Enum *type, Text value);

#endif

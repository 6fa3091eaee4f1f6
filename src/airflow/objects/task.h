/* Operators as templates see them. */
#ifndef AIRPACT_AIRFLOW_OBJECTS_TASK_H
#define AIRPACT_AIRFLOW_OBJECTS_TASK_H

#include "airflow/objects/model.h"

/* The class of the tasks that a scenario only names. */
#define UPSTREAM_OPERATOR "EmptyOperator"

/* What tasks and task groups share, and only a DAG's author has a use for. */
#define NODE_METHODS                                                                               \
    "as_setup() as_teardown() iter_mapped_task_groups() log serialize_for_task_group() "           \
    "set_downstream() set_upstream() update_relative()"
#define SETUP_METHODS                                                                              \
    "get_upstreams_follow_setups() get_upstreams_only_setups() "                                   \
    "get_upstreams_only_setups_and_teardowns()"

/* The getter of the context's `task`, whose fields change as they are rendered. */
Value task_key(Vm *vm, Instance *keys);

/* The getter of `ti.task`. In most releases it is the context's `task`. */
Value running_task(Vm *vm, Instance *ti);

/* A dict of the DAG's tasks as they were defined, in that order: none has a rendered field. */
Value tasks_by_id(Vm *vm, Context *context);

#endif

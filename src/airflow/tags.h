/* The `$` tags, by which a scenario says what JSON cannot. A tag is the only key of its object; any
 * other key that starts with `$` is plain data. */
#ifndef AIRPACT_AIRFLOW_TAGS_H
#define AIRPACT_AIRFLOW_TAGS_H

#include "airflow/objects/model.h"

/* Airflow's literal(): a value that is not rendered. Its one member is that value. */
extern const Model LITERAL_VALUE;

/* Where a value stands. Some tags make sense in one place only. */
typedef enum { IN_DATA, IN_FIELDS, IN_PARAMS, IN_XCOMS } TagPlace;

typedef struct {
    TagPlace place;
    const char *key;    /* for messages: "dag.params" */
    Scenario *scenario; /* for IN_FIELDS: its DAG is read, and its referenced tasks are added to */
    bool saw_tag;
} TagReader;

/* Replaces the tags at any depth of `container`, a list or dict, in place. */
bool tags_decode(Vm *vm, TagReader *reader, Value container);

#endif

/* What a task's fields will look like in one run. Nothing is executed. */
#ifndef AIRPACT_DAGS_PREVIEW_H
#define AIRPACT_DAGS_PREVIEW_H

#include "dags/symbolic/context.h"

typedef struct {
    RunKind kind;
    GDateTime *date; /* the logical date, which an asset-triggered run lacks */
    /* Parts of a scenario that give values to what would be opaque: "variables", "connections",
     * "xcoms", "params" and "conf". */
    const json_t *samples;
} PreviewRun;

/* The string as the task would get it, with secrets masked, and with ⟨marks⟩ for what is not known
 * and for errors. Sets `*has_error` if there is one. The caller frees it. */
char *preview_string(const Dag *dag, const Task *task, const DagString *string,
                     const PreviewRun *run, bool *has_error);

#endif

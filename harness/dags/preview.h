/* What a task's fields will look like in one run. Nothing is executed. */
#ifndef AIRPACT_DAGS_PREVIEW_H
#define AIRPACT_DAGS_PREVIEW_H

#include "dags/run_dates.h"

/* Values that the user gives to what would be opaque. Each is an object in the form that a scenario
 * has it in, or NULL if none was given. */
typedef struct {
    json_t *variables;
    json_t *connections;
    json_t *xcoms;
    json_t *params;
    json_t *conf;
} PreviewSamples;

/* The run to preview. It borrows its members. */
typedef struct {
    RunKind kind;
    const Release *release;
    RunName name;
    DatedRun found;
    const PreviewSamples *samples;
} PreviewRun;

/* The string as the task would get it, with secrets masked, and with ⟨marks⟩ for what is not known
 * and for errors. Sets `*has_error` if there is one. The caller frees it. */
char *preview_string(const Dag *dag, const Task *task, const DagString *string,
                     const PreviewRun *run, bool *has_error);

#endif

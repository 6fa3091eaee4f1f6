/* A task file: a scenario, and what to execute. docs/runtime.md gives its keys. */
#ifndef AIRPACT_ATTEMPT_TASK_FILE_H
#define AIRPACT_ATTEMPT_TASK_FILE_H

#include "airflow/scenario.h"

typedef struct {
    Scenario scenario;
    char **command;               /* an argv; NULL on the bash path, whose field is its command */
    char **callback;              /* an argv, or NULL */
    double retry_delay;           /* seconds */
    bool skips_on[UINT8_MAX + 1]; /* by exit status */
} Task;

/* The file's bytes, or a ScenarioError that names it. */
bool task_file_read(Vm *vm, const char *path, Text *bytes);

/* JSON if `path` ends in .json, and otherwise YAML. A ScenarioError starts with the file and line.
 * The task borrows `bytes`. */
bool task_parse(Vm *vm, const char *path, Text bytes, const Release *release, Task *task);

#endif

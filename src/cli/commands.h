/* The commands of airpact-task. Each gives the program's exit status. */
#ifndef AIRPACT_CLI_COMMANDS_H
#define AIRPACT_CLI_COMMANDS_H

#include "attempt/attempt.h"

enum { EXIT_NOT_RENDERED = 1, EXIT_BAD_INPUT = 2 };

typedef struct {
    Profile profile;
    const Release *release;
    const char *operand;    /* the command's text, or the task file's path */
    const char *searchpath; /* or NULL */
    Vm *vm;                 /* fresh */
    Log *log;               /* to standard error */
} Invocation;

int command_bash(const Invocation *invocation);
int command_run(const Invocation *invocation);
int command_serve(const Invocation *invocation);

/* Logs the error that is pending in `vm`, and gives EXIT_BAD_INPUT. */
int report_bad_input(Vm *vm, Log *log);

#endif

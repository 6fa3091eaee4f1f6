/* Starting a task's command: in place of this process, or as its child. */
#ifndef AIRPACT_ATTEMPT_PROCESS_H
#define AIRPACT_ATTEMPT_PROCESS_H

#include <signal.h>

#include "airflow/scenario.h"

/* A command that did not start, or did not succeed. */
extern const ErrorType CommandError;

/* The shell's statuses for a command that did not end by itself. */
enum { STATUS_NOT_STARTED = 127, STATUS_SIGNAL_BASE = 128 };

/* Sets the AIRFLOW_CTX_ variables of this process, as Airflow does, for each fact that is known. */
bool export_context(Vm *vm, const Scenario *scenario);

/* `bash -c SCRIPT`, or NULL. A script too long for one argument goes through a file in memory. */
char **bash_argv(Vm *vm, Text script);

/* Becomes the command. It returns only with an error pending. */
void process_replace(Vm *vm, char **argv);

enum { NO_EXIT_CODE = -1 };

/* Runs children one at a time, and passes on to them the signals that ask this process to stop. */
typedef struct {
    sigset_t awaited;
    sigset_t inherited_mask;
    int stop_signal; /* the last one received, or 0 */
    int exit_code;   /* of the last command, or NO_EXIT_CODE if it did not start or was killed */
} Supervisor;

/* From here on, those signals are seen only by the two functions below. */
void supervisor_start(Supervisor *supervisor);

/* Runs `argv` in a process group of its own, with `input` as its standard input. Gives its status
 * as a shell would; any but 0 comes with an error pending, and only after every process that
 * the command started has ended. They are also ended if this process dies first. */
int supervisor_run(Vm *vm, Supervisor *supervisor, char **argv, Text input);

/* Ends early on a signal to stop. */
void supervisor_sleep(Supervisor *supervisor, double seconds);

#endif

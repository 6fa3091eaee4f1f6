/* The keeper: a process between the runtime and a command, which ends all that the command started
 * when the command fails or the runtime dies. */
#ifndef AIRPACT_ATTEMPT_KEEPER_H
#define AIRPACT_ATTEMPT_KEEPER_H

#include <signal.h>

/* One run of a command. The runtime and the keeper share its memory. */
typedef struct {
    char **argv;
    int input;        /* becomes its standard input */
    sigset_t mask;    /* the signals that it starts with blocked */
    sigset_t awaited; /* SIGCHLD and the signals to pass on to it; the caller has blocked them */
    pid_t runtime;
    /* The keeper writes these. */
    pid_t command;
    int start_error; /* an errno, or 0 */
    int status;      /* as waitpid gives it */
} Job;

/* Call it in a new child of the runtime. It exits with 0 once the job's results are written. */
_Noreturn void keeper_run(Job *job);

#endif

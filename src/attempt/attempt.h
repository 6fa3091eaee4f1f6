/* One attempt at a task, under the render contract: render every field, then execute; or else log
 * one line, execute nothing, and fail as the retry policy says. Only `map_index_template` is
 * rendered afterwards, as on Airflow, and so can fail a task that has executed.
 *
 * `serve`, `bash` and `run` differ only in the Runner that they give it. */
#ifndef AIRPACT_ATTEMPT_ATTEMPT_H
#define AIRPACT_ATTEMPT_ATTEMPT_H

#include "attempt/log.h"

typedef enum {
    PROFILE_STRICT,  /* as Airflow */
    PROFILE_LENIENT, /* an undefined name is empty, and a missing logical_date is None */
} Profile;

typedef enum { STATE_SUCCESS, STATE_UP_FOR_RETRY, STATE_FAILED } AttemptState;

/* It lives as long as both the attempt's Vm and the Log. */
typedef struct {
    AttemptState state;
    bool executed;
    Error error; /* its message is masked */
    Value field; /* the name of the field that failed to render, or absent */
} Outcome;

/* What the task is given. */
typedef struct {
    const Scenario *scenario;
    Text fields;  /* a JSON object, as write_received gives it */
    Text command; /* on the bash path: with its values quoted */
} Delivery;

typedef struct {
    Profile profile;
    Log *log;
    void *host;
    /* Runs the task. It fails by leaving an error pending. */
    void (*execute)(Vm *vm, void *host, const Delivery *delivery);
    /* Called after the last attempt, if that fails. May be NULL. */
    void (*on_failure)(void *host, const Scenario *scenario, const Outcome *outcome);
    bool skipped; /* `execute` sets it when the task asks to be skipped */
    bool stopped; /* the host may set it at any time, to make this attempt the last */
} Runner;

/* Templates may change `scenario`, so it serves for one attempt only. No error is left pending. */
Outcome attempt_run(Vm *vm, const Scenario *scenario, const Runner *runner);

const char *attempt_state_name(AttemptState state);

#endif

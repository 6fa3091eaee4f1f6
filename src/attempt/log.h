/* The task's log. Whatever goes through it is one line, with no byte that a terminal would act on.
 * A line's fixed wording is never masked, so text that a template had a hand in goes through
 * log_mask first. */
#ifndef AIRPACT_ATTEMPT_LOG_H
#define AIRPACT_ATTEMPT_LOG_H

#include "airflow/secrets.h"

/* Takes one line, without its newline. The line lives until log_start or log_free. */
typedef void LogSink(void *host, Text line);

typedef struct {
    Vm vm; /* its own: an attempt may fail because its budgets are spent */
    LogSink *sink;
    void *host;
    const Scenario *scenario; /* may be NULL */
    GivenValues given;
    Value secrets; /* absent until the first line needs them */
} Log;

void log_init(Log *log, LogSink *sink, void *host);
void log_free(Log *log);

/* Forgets all lines and secrets. */
void log_start(Log *log);

/* Masks the secrets of `scenario` from now on. It borrows the scenario, whose Vm is `vm`. */
void log_hide_secrets(Log *log, Vm *vm, const Scenario *scenario);

void log_line(Log *log, Text line);
void log_printf(Log *log, const char *format, ...) PRINTF_LIKE(2);

/* For each place of the error's trace: its file or `field`, its line of source, and a caret. */
void log_trace(Log *log, const Error *error, Text field);

/* `text` with its secrets masked, and nothing else changed. */
Text log_mask(Log *log, Text text);

#endif

/* The two halves of `airpact record`, and the Airflow that they share. */
#ifndef AIRPACT_CLI_RECORD_H
#define AIRPACT_CLI_RECORD_H

#include "cli/command.h"
#include "judge/recording/plan.h"

typedef struct {
    char *version;
    char *python; /* NULL unless the user names one */
    gboolean check;
    gboolean any_release;
    char *release; /* under any_release, the one that answered */
    gboolean all;
    int jobs;
    bool with_context; /* context.json is within what was selected */
    Plan *plan;
} RecordJob;

/* A new process of Airflow for this pass, with its own hash seed. Free it before the next. */
Pool *record_start_airflow(RecordJob *job, int pass, GError **error);

Status record_store(RecordJob *job, GError **error);
Status record_check(RecordJob *job, GError **error);

#endif

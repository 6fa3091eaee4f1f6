/* The context matrix: each of Airflow's keys and members, as a target has it on each path. */
#ifndef AIRPACT_ANALYSIS_CONTEXT_H
#define AIRPACT_ANALYSIS_CONTEXT_H

#include "support/json.h"
#include "target/target.h"

/* A new reference, shaped as docs/reports.md says. */
json_t *context_matrix(const Target *target, const char *airflow, unsigned jobs, GError **error);

#endif

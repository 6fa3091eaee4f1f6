/* A baseline: the findings that a team has accepted for now. It names them without line numbers,
 * and its files from its own folder, so that it outlasts edits and checkouts. */
#ifndef AIRPACT_DAGS_LINT_BASELINE_H
#define AIRPACT_DAGS_LINT_BASELINE_H

#include "dags/lint/findings.h"

/* Refuses when the findings are incomplete, since accepted ones would be lost. */
bool baseline_write(const char *path, Findings *findings, GError **error);

/* Takes out one finding for each entry, and counts it as silenced. An unreadable file stays. */
bool baseline_apply(const char *path, Findings *findings, GError **error);

#endif

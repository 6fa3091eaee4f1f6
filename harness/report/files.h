/* The report files of a run. */
#ifndef AIRPACT_REPORT_FILES_H
#define AIRPACT_REPORT_FILES_H

#include "analysis/analyses.h"
#include "judge/summary.h"

/* Their names, then NULL. */
extern const char *const RUN_REPORTS[];

/* Writes each of them into `folder`, atomically. */
bool write_reports(const char *folder, const Run *run, const Summary *summary,
                   const Analyses *analyses, GError **error);

/* Writes any one file in that way. */
bool write_report(const char *folder, const char *name, const GString *text, GError **error);

#endif

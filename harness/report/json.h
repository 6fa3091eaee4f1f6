/* report.json: a whole run, which can be read back. */
#ifndef AIRPACT_REPORT_JSON_H
#define AIRPACT_REPORT_JSON_H

#include "analysis/analyses.h"
#include "judge/summary.h"

enum { REPORT_FORMAT = 1 };

void append_report_json(GString *out, const Run *run, const Summary *summary,
                        const Analyses *analyses);

/* The caller owns the run. */
Run *report_json_read(const char *path, GError **error);

#endif

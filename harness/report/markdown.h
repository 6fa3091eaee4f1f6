/* summary.md: a run in a page, for a CI job's summary or a pull request. */
#ifndef AIRPACT_REPORT_MARKDOWN_H
#define AIRPACT_REPORT_MARKDOWN_H

#include "analysis/analyses.h"
#include "judge/summary.h"

void append_markdown_summary(GString *out, const Run *run, const Summary *summary,
                             const Analyses *analyses);

#endif

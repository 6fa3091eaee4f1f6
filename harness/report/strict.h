/* Readiness for StrictUndefined: as a sentence, for the terminal, and as JSON. */
#ifndef AIRPACT_REPORT_STRICT_H
#define AIRPACT_REPORT_STRICT_H

#include "analysis/analyses.h"

/* What --dags adds to the report. Both are borrowed, and NULL when the corpus was run. */
typedef struct {
    const char *cases;   /* a sentence on what the templates were compared with */
    GArray *not_checked; /* what no result covers */
} DagNotes;

/* The first line is the answer, and what to do comes next. Long lists are cut short unless
 * `everything` is asked for; every blocker is at least named. */
void append_strict_text(GString *out, const StrictReport *report, DagNotes dags, bool everything);

/* A new reference, shaped as docs/reports.md says. */
json_t *strict_report_json(const StrictReport *report, DagNotes dags);

/* What a run's reports say of strict mode: the answer or why there is none, as a sentence and as
 * JSON. The caller owns each, and gets NULL if it was not tried. */
char *analyses_strict_headline(const Analyses *analyses);
json_t *analyses_strict_json(const Analyses *analyses);

#endif

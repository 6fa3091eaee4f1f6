/* The analyses that go with a run of the whole corpus. They inform its reports, and never change
 * its exit status. */
#ifndef AIRPACT_ANALYSIS_ANALYSES_H
#define AIRPACT_ANALYSIS_ANALYSES_H

#include "analysis/context.h"
#include "analysis/strict.h"

/* A zeroed one says that nothing was measured. It owns its members. */
typedef struct {
    StrictReport *strict;
    GError *strict_error; /* why `strict` is NULL although it was tried */
    ContextMatrix *context;
    GError *context_error; /* the same for `context` */
} Analyses;

/* Tries both on `target`. `scenarios` holds `const CaseScenario *`. */
Analyses analyses_run(Target *target, const GPtrArray *scenarios, const char *airflow,
                      unsigned jobs);

void analyses_clear(Analyses *analyses);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Analyses, analyses_clear)

#endif

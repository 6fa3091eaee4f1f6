/* What an upgrade of Airflow does to templates, from the recordings of both versions. */
#ifndef AIRPACT_ANALYSIS_UPGRADE_H
#define AIRPACT_ANALYSIS_UPGRADE_H

#include "judge/run.h"

/* Worst first. The last two are only counted. */
typedef enum {
    SHIFT_SILENT,
    SHIFT_FAILS,
    SHIFT_RENDERS,
    SHIFT_OTHER_ERROR,
    SHIFT_INCOMPARABLE,
    SHIFT_NONE,
    SHIFT_COUNT
} Shift;

typedef struct {
    const char *before, *after;
    GArray *cases[SHIFT_COUNT]; /* of Result, whose `airflow` is before and `target` after */
    Run *keeper;                /* owns the text */
} Upgrade;

void upgrade_free(Upgrade *upgrade);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Upgrade, upgrade_free)

/* `scenarios` holds `const CaseScenario *`. The caller owns the result. */
Upgrade *compare_versions(const GPtrArray *scenarios, const char *before, const char *after,
                          GError **error);

#endif

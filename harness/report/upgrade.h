/* An upgrade of Airflow, case by case, for the terminal and in Markdown. */
#ifndef AIRPACT_REPORT_UPGRADE_H
#define AIRPACT_REPORT_UPGRADE_H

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

Upgrade *upgrade_new(const char *before, const char *after);
void upgrade_free(Upgrade *upgrade);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Upgrade, upgrade_free)

void append_upgrade_text(GString *out, const Upgrade *upgrade);
void append_upgrade_markdown(GString *out, const Upgrade *upgrade);

#endif

/* What is new, changed and fixed between two runs. It borrows from both. */
#ifndef AIRPACT_JUDGE_CHANGES_H
#define AIRPACT_JUDGE_CHANGES_H

#include "judge/run.h"

typedef struct {
    Standing standing;    /* STANDING_NEW, STANDING_CHANGED or STANDING_FIXED */
    const Result *before; /* NULL when the earlier run lacks it */
    const Result *after;
} Change;

/* An array of Change, which the caller frees: new ones first, and silent ones first among those.
 * With no `earlier` run, the known gaps stand for it. */
GArray *changes_since(const Run *earlier, const Run *run);

size_t count_changes(const GArray *changes, Standing standing);

#endif

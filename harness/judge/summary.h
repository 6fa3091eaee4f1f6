/* What a run comes to: whether it passed, whether the target is safe to ship, and its results
 * counted by family and grouped by cause. All of it is decided here, and the views only print it. A
 * summary borrows from its run. */
#ifndef AIRPACT_JUDGE_SUMMARY_H
#define AIRPACT_JUDGE_SUMMARY_H

#include "judge/changes.h"

typedef struct {
    const char *family; /* NULL for the whole run */
    size_t results;
    size_t verdicts[VERDICT_COUNT];
    size_t known;
    size_t unexpected;
} Tally;

typedef struct {
    Verdict verdict;
    const char *cause;
    size_t results;
    size_t unexpected;
    const Result *example; /* the one with the shortest scenario, unexpected if any is */
} Cause;

typedef struct {
    bool passed;
    /* "Safe to ship: ...", or why not. A known gap counts: pinning a wrong value does not make it
     * right. */
    char *advice;
    size_t ran_in_bash; /* commands that the harness executed */
    GArray *changes;    /* of Change: since the earlier run, or else beside the known gaps */
    Tally total;
    GPtrArray *families;   /* of Tally, by name */
    GPtrArray *causes;     /* of Cause: silent ones first, then the most common */
    GPtrArray *unexpected; /* of const Result, silent ones first */
} Summary;

/* Whether a table of a run with this `total` shows the verdict. */
bool verdict_has_column(const Tally *total, Verdict verdict);

/* The caller frees the summary. */
Summary *summarise(const Run *run);
void summary_free(Summary *summary);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Summary, summary_free)

#endif

/* The counts and groups that every view of a run shows. It borrows from the run. */
#ifndef AIRPACT_REPORT_SUMMARY_H
#define AIRPACT_REPORT_SUMMARY_H

#include "judge/run.h"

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
    Tally total;
    GPtrArray *families;   /* of Tally, by name */
    GPtrArray *causes;     /* of Cause: silent ones first, then the most common */
    GPtrArray *unexpected; /* of const Result, silent ones first */
} Summary;

/* Whether a table of a run with this `total` shows the verdict. */
bool verdict_has_column(const Tally *total, Verdict verdict);

/* "Safe to ship: ...", or why not. A known gap counts: pinning a wrong value does not make it
 * right. The caller frees it. */
char *shipping_advice(const Run *run, const Tally *total);

Summary *summarise(const Run *run);
void summary_free(Summary *summary);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Summary, summary_free)

#endif

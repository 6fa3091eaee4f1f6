/* The verdicts. Their names are a public interface. */
#ifndef AIRPACT_JUDGE_VERDICT_H
#define AIRPACT_JUDGE_VERDICT_H

#include <stdbool.h>

/* Worst first, which is the order of every report. */
typedef enum {
    VERDICT_SILENT,
    VERDICT_BREACH,
    VERDICT_CRASH,
    VERDICT_TIMEOUT,
    VERDICT_LOUD,
    VERDICT_UNSUPPORTED,
    VERDICT_UNRECORDED,
    VERDICT_REFUSED, /* as the target declares: neither a pass nor a failure */
    VERDICT_DEVIATES,
    VERDICT_MATCH,
} Verdict;

enum { VERDICT_COUNT = VERDICT_MATCH + 1 };

/* By Verdict, then NULL. */
extern const char *const VERDICT_NAMES[];

/* The index of `name` in the NULL-terminated `names`, or -1. */
int index_of_name(const char *const *names, const char *name);

static inline bool verdict_passes(Verdict verdict) {
    return verdict == VERDICT_MATCH || verdict == VERDICT_DEVIATES;
}

static inline bool verdict_fails(Verdict verdict) {
    return !verdict_passes(verdict) && verdict != VERDICT_REFUSED;
}

static inline bool verdict_is_breakdown(Verdict verdict) {
    return verdict == VERDICT_CRASH || verdict == VERDICT_TIMEOUT;
}

/* Whether it says how the target differs from Airflow, and so can be pinned as a known gap. */
static inline bool verdict_is_gap(Verdict verdict) {
    return verdict == VERDICT_SILENT || verdict == VERDICT_BREACH || verdict == VERDICT_LOUD ||
           verdict == VERDICT_UNSUPPORTED;
}

#endif

/* A target's known gaps: results that differ, each pinned by how it differs, with a reason. */
#ifndef AIRPACT_JUDGE_KNOWN_GAPS_H
#define AIRPACT_JUDGE_KNOWN_GAPS_H

#include "judge/run.h"

typedef struct {
    Verdict verdict;
    char *signature;
    char *reason;
} Gap;

/* Gaps by result id, in order. A file that does not exist, or a NULL `path`, has none. */
GTree *known_gaps_read(const char *path, GError **error);
bool known_gaps_write(GTree *gaps, const char *path, GError **error);

/* Adds or replaces the pin for `result`. */
void known_gaps_pin(GTree *gaps, const Result *result, const char *reason);

/* Sets the standing and the reason of each result of `run`. */
void known_gaps_apply(GTree *gaps, Run *run);

/* One line that says how a result differs, and is the same from run to run: the error's type or the
 * fields. `varies` says that the case prints something new each time. The caller frees it. */
char *gap_signature(const Result *result, const Observation *observation, bool varies);

#endif

/* Accepting a run: which of its differences may become known gaps, and with which reasons. */
#ifndef AIRPACT_JUDGE_ACCEPTANCE_H
#define AIRPACT_JUDGE_ACCEPTANCE_H

#include "judge/known_gaps.h"

/* What the person who accepts has said. The text is borrowed, and NULL where they gave none. */
typedef struct {
    const char *reason;
    const char *link;
    char **causes;     /* only results with these keys are accepted */
    bool allow_silent; /* a gap that was loud may now be silent */
} Consent;

/* Counts of pins, but for the last. */
typedef struct {
    size_t pinned, added, changed, removed;
    size_t given_the_reason;
    size_t idle_entries; /* that have no pin on any release */
} Accepted;

/* Why `result` may not be accepted, or NULL. `gaps` must have been applied to `run`. */
const char *objection_to(const KnownGaps *gaps, const Run *run, const Result *result,
                         const Consent *consent);

/* Pins the differences of `run`, to which nothing objects, and writes the files. Pins of other
 * results and other releases stay as they are. The caller holds the file's lock. */
bool accept_run(KnownGaps *gaps, const Run *run, const Consent *consent, Accepted *accepted,
                GError **error);

#endif

/* Where a target's outcome parts from Airflow's. Everything here is borrowed from the arguments. */
#ifndef AIRPACT_JUDGE_DIFFERENCE_H
#define AIRPACT_JUDGE_DIFFERENCE_H

#include "judge/sent_scenario.h"
#include "judge/verdict.h"
#include "target/observation.h"

/* A result that does not pass, with the documents behind it. */
typedef struct {
    const SentScenario *scenario;
    const Observation *airflow; /* what the target was held to */
    const Observation *target;
    Verdict verdict;
    Verdict parity; /* the verdict without the contract */
    int rule;
    const char *symptom; /* the ruling's own words for it */
} Difference;

/* The same place in the scenario's fields, Airflow's and the target's. */
typedef struct {
    const json_t *source, *recorded, *observed;
} Leaf;

/* The innermost place at which two outcomes that both executed first differ. */
Leaf differing_leaf(const SentScenario *scenario, const Observation *answer,
                    const Observation *observation);

/* Whether `a` and `b` are the same once the `ignored` characters are left out of both. */
bool same_but_for(const char *ignored, Text a, Text b);

/* The offset in `recorded` at which `observed` first differs. Quotes that only `observed` has are
 * passed over. */
size_t first_differing_offset(Text recorded, Text observed);

#endif

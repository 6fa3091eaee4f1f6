/* From one observation to its verdict: against Airflow's answer, the render contract and the
 * target's declared deviations. */
#ifndef AIRPACT_JUDGE_JUDGE_H
#define AIRPACT_JUDGE_JUDGE_H

#include "judge/sent_scenario.h"
#include "judge/verdict.h"
#include "target/greeting.h"
#include "target/observation.h"
#include "target/target.h"

/* All that a verdict depends on. It is borrowed, and none of it is NULL. The answers may be
 * recorded or live. */
typedef struct {
    const Target *target;
    const Greeting *greeting;
    const SentScenario *scenario;
    bool try_in_bash; /* run the observed command, to see what reaches it */

    const Observation *stock;     /* Airflow's answer */
    const Observation *predicted; /* its answer under the target's deviations; may be the same */
    const Observation *observation;
} Evidence;

/* A verdict with its reasons. It owns its text. */
typedef struct {
    Verdict verdict;
    int rule;     /* the first that was broken, for a breach */
    char *cause;  /* one line, the same for results that one fix would mend; NULL unless it fails */
    char *detail; /* what is particular to this result, or NULL */
    bool ran_in_bash;     /* the judge executed the observed command */
    Verdict parity;       /* for a breach, the verdict without the contract */
    unsigned excused_by;  /* of Deviation: those that may be why it deviates */
    unsigned later_rules; /* by rule_bit: the others that a breach breaks */
} Ruling;

/* The deviations whose predictions are recorded. */
enum { RECORDED_DEVIATIONS = DEVIATION_LENIENT_UNDEFINED | DEVIATION_NULL_LOGICAL_DATE };

/* The recording's Variant that the target's deviations select. */
unsigned predicted_variant(const Target *target);

/* Whether the task ran to a clean end with Airflow's values. Most results do, and are a match
 * whatever their scenario, unless it is to be tried in bash or its image lacks Jinja2. */
bool is_clean_match(const Observation *stock, const Observation *predicted,
                    const Observation *observation);

/* The caller clears the ruling. */
Ruling judge(const Evidence *evidence);

void ruling_clear(Ruling *ruling);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Ruling, ruling_clear)

#endif

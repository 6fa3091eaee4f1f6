/* Rule 5 of the render contract, put to real bash. */
#ifndef AIRPACT_JUDGE_SHELL_TRIAL_H
#define AIRPACT_JUDGE_SHELL_TRIAL_H

#include "judge/sent_scenario.h"
#include "target/observation.h"

/* Runs `observed` in a scratch folder. Gives NULL if the data in Airflow's `answer` to `scenario`
 * arrived intact and ran nothing; otherwise what went wrong, with particulars in a new `*detail`.
 */
const char *bash_trial_flaw(const Observation *answer, const SentScenario *scenario, Text observed,
                            char **detail);

#endif

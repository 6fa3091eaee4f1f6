/* Whether a target's attempt ended as Airflow's did. */
#ifndef AIRPACT_JUDGE_OUTCOME_H
#define AIRPACT_JUDGE_OUTCOME_H

#include "airflow/scenario.h"
#include "corpus/uses.h"
#include "target/observation.h"

/* The field of a scenario that has only one. */
static inline const char *template_field(TaskPath path) {
    return path == PATH_BASH ? "bash_command" : "text";
}

/* Whether both executed with the same fields, or both failed with the same error type. */
bool outcome_matches(const Observation *answer, const Observation *observation);

/* Whether each executed with a bash command as text, and with no other field. Only then can quoting
 * be all that tells them apart. */
bool both_are_commands(const Observation *answer, const Observation *observation);

/* As outcome_matches, for two of Airflow's answers, whose placeholders must be the same too. */
bool same_outcome(const Observation *a, const Observation *b);

#endif

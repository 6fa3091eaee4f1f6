/* Compares two outcomes. An error's message and the log are no part of that. */
#include "judge/outcome.h"

#include "judge/recording.h"

bool outcome_matches(const Observation *answer, const Observation *observation) {
    if (answer->executed != observation->executed) {
        return false;
    }
    if (answer->executed) {
        return answer_value_matches(answer, answer->fields, observation->fields);
    }
    return g_str_equal(answer->error.type, observation->error.type);
}

bool same_outcome(const Observation *a, const Observation *b) {
    if (a->executed && b->executed) {
        return json_equal(a->fields, b->fields);
    }
    return outcome_matches(a, b);
}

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

static bool is_command(const Observation *outcome) {
    return outcome->executed && json_object_size(outcome->fields) == 1 &&
           json_is_string(json_object_get(outcome->fields, template_field(PATH_BASH)));
}

bool both_are_commands(const Observation *answer, const Observation *observation) {
    return is_command(answer) && is_command(observation);
}

bool same_outcome(const Observation *a, const Observation *b) {
    if (a->executed && b->executed) {
        return json_equal(a->fields, b->fields);
    }
    return outcome_matches(a, b);
}

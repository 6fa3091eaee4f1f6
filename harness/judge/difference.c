/* Compares two outcomes piece by piece, to say where they differ. */
#include "judge/difference.h"

#include "judge/recording.h"

/* Descends through lists and objects to the innermost value that differs from Airflow's. */
static Leaf first_difference(const Observation *answer, Leaf leaf) {
    bool are_lists = json_is_array(leaf.source) && json_is_array(leaf.observed);
    for (size_t i = 0; are_lists && i < json_array_size(leaf.recorded); i++) {
        Leaf item = {json_array_get(leaf.source, i), json_array_get(leaf.recorded, i),
                     json_array_get(leaf.observed, i)};
        if (item.observed && !answer_value_matches(answer, item.recorded, item.observed)) {
            return first_difference(answer, item);
        }
    }
    const char *key;
    json_t *recorded;
    json_object_foreach((json_t *)leaf.recorded, key, recorded) {
        Leaf member = {json_object_get(leaf.source, key), recorded,
                       json_object_get(leaf.observed, key)};
        if (member.source && member.observed &&
            !answer_value_matches(answer, recorded, member.observed)) {
            return first_difference(answer, member);
        }
    }
    return leaf;
}

Leaf differing_leaf(const SentScenario *scenario, const Observation *answer,
                    const Observation *observation) {
    return first_difference(answer, (Leaf){scenario->fields, answer->fields, observation->fields});
}

bool same_but_for(const char *ignored, Text a, Text b) {
    size_t i = 0;
    size_t j = 0;
    do {
        while (i < a.length && a.data[i] && strchr(ignored, a.data[i])) {
            i++;
        }
        while (j < b.length && b.data[j] && strchr(ignored, b.data[j])) {
            j++;
        }
        if (i == a.length || j == b.length) {
            return i == a.length && j == b.length;
        }
    } while (a.data[i++] == b.data[j++]);
    return false;
}

size_t first_differing_offset(Text recorded, Text observed) {
    size_t at = 0;
    for (size_t i = 0; at < recorded.length && i < observed.length; i++) {
        if (recorded.data[at] == observed.data[i]) {
            at++;
        } else if (observed.data[i] != '\'') {
            break;
        }
    }
    return at;
}

/* The shape of outcomes, and when two are the same. */
#include "judge/outcome.h"

#include "judge/recording.h"

const char *outcome_error(const json_t *outcome, const char *part) {
    const char *text = json_member_string(json_object_get(outcome, "error"), part);
    return text ? text : "";
}

static bool is_optional_list_of_text(const json_t *list) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (!json_is_string(json_array_get(list, i))) {
            return false;
        }
    }
    return !list || json_is_null(list) || json_is_array(list);
}

const char *observation_flaw(const json_t *observation) {
    if (outcome_refusal(observation)) {
        return NULL;
    }
    if (!json_object_get(observation, "state")) {
        return "it has no \"state\", and no \"unsupported\" with a reason";
    }
    Text state = json_text(json_object_get(observation, "state"));
    if (!text_is_one_of(state, "success failed up_for_retry skipped")) {
        return "its \"state\" is not success, failed or up_for_retry";
    }
    if (!json_is_boolean(json_object_get(observation, "executed"))) {
        return "its \"executed\" is not true or false";
    }
    if (outcome_executed(observation) && !json_is_object(outcome_fields(observation))) {
        return "it executed, yet has no object \"fields\"";
    }
    if (!outcome_executed(observation) && !*outcome_error(observation, "type")) {
        return "it did not execute, yet has no \"error\" with a \"type\"";
    }
    if (!is_optional_list_of_text(json_object_get(observation, "log")) ||
        !is_optional_list_of_text(json_object_get(observation, "callbacks"))) {
        return "its \"log\" or \"callbacks\" is not a list of strings";
    }
    return NULL;
}

bool outcome_matches(const json_t *answer, const json_t *observation) {
    if (outcome_executed(answer) != outcome_executed(observation)) {
        return false;
    }
    if (outcome_executed(answer)) {
        return answer_value_matches(answer, outcome_fields(answer), outcome_fields(observation));
    }
    return g_str_equal(outcome_error(answer, "type"), outcome_error(observation, "type"));
}

bool holds_jinja(Text text) {
    for (size_t at = 0; at + 1 < text.length; at++) {
        char next = text.data[at + 1];
        if (text.data[at] == '{' && (next == '{' || next == '%' || next == '#')) {
            return true;
        }
    }
    return false;
}

Text written_source(const json_t *scenario, const json_t *value) {
    const json_t *files = json_object_get(json_object_get(scenario, "dag"), "files");
    Text text = json_text(value);
    const json_t *file = json_object_getn(files, text.data, text.length);
    return file ? json_text(file) : text;
}

/* Reads an observation's keys, and checks them against the protocol. */
#include "target/observation.h"

#include <assert.h>

static const char *text_or_empty(const json_t *object, const char *key) {
    return json_text(json_object_get(object, key)).data;
}

/* An empty text is how some languages write a member that is not set. */
static const char *text_or_null(const json_t *object, const char *key) {
    const char *text = text_or_empty(object, key);
    return *text ? text : NULL;
}

static ObservedError read_error(const json_t *error) {
    return (ObservedError){text_or_empty(error, "type"), text_or_empty(error, "message"),
                           text_or_empty(error, "field")};
}

static ObservedCallbacks read_callbacks(const json_t *names) {
    ObservedCallbacks callbacks = {.count = (unsigned)json_array_size(names),
                                   .are_absent = json_is_null(names)};
    for (size_t i = 0; i < callbacks.count; i++) {
        callbacks.on_failure += text_is(json_text(json_array_get(names, i)), "on_failure");
    }
    return callbacks;
}

static bool is_optional_list_of_text(const json_t *list) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (!json_is_string(json_array_get(list, i))) {
            return false;
        }
    }
    return !list || json_is_null(list) || json_is_array(list);
}

static const char *find_flaw(const Observation *observation) {
    if (observation->refusal) {
        return NULL;
    }
    const json_t *state = json_object_get(observation->json, "state");
    if (!state) {
        return "it has no \"state\", and no \"unsupported\" with a reason";
    }
    if (!text_is_one_of(json_text(state), "success failed up_for_retry skipped")) {
        return "its \"state\" is not success, failed, up_for_retry or skipped";
    }
    if (!json_is_boolean(json_object_get(observation->json, "executed"))) {
        return "its \"executed\" is not true or false";
    }
    if (observation->executed && !json_is_object(observation->fields)) {
        return "it executed, yet has no object \"fields\"";
    }
    if (!observation->executed && !*observation->error.type) {
        return "it did not execute, yet has no \"error\" with a \"type\"";
    }
    if (!is_optional_list_of_text(observation->log) ||
        !is_optional_list_of_text(json_object_get(observation->json, "callbacks"))) {
        return "its \"log\" or \"callbacks\" is not a list of strings";
    }
    return NULL;
}

Observation observation_read(const json_t *json) {
    Observation observation = {
        .json = (json_t *)json,
        .refusal = text_or_null(json, "unsupported"),
        .refused_key = text_or_null(json, "refuses"),
        .state = json_member_string(json, "state"),
        .fields = json_object_get(json, "fields"),
        .error = read_error(json_object_get(json, "error")),
        .log = json_object_get(json, "log"),
        .callbacks = read_callbacks(json_object_get(json, "callbacks")),
        .executed = json_is_true(json_object_get(json, "executed")),
        .lost = text_or_null(json, "lost"),
        .varies = json_object_get(json, "varies") != NULL,
        .marks = json_object_get(json, "marks"),
        .alternatives = json_object_get(json, "alternatives"),
        .unread = json_member_string(json, ANSWER_UNREAD),
    };
    observation.callbacks.error = text_or_null(json, "callback_error");
    observation.flaw = find_flaw(&observation);
    return observation;
}

Observation observation_keep(const Observation *observation) {
    json_incref(observation->json);
    return *observation;
}

void observation_clear(Observation *observation) {
    json_decref(observation->json);
    *observation = observation_read(NULL);
}

ObservedMark observation_mark(const Observation *answer, size_t index) {
    assert(index < observation_mark_count(answer));
    const json_t *mark = json_array_get(answer->marks, index);
    return (ObservedMark){(size_t)json_integer_value(json_array_get(mark, 0)),
                          (size_t)json_integer_value(json_array_get(mark, 1))};
}

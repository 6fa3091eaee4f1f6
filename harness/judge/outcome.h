/* Reading an outcome: a target's observation or Airflow's answer, which have the same shape. */
#ifndef AIRPACT_JUDGE_OUTCOME_H
#define AIRPACT_JUDGE_OUTCOME_H

#include "airflow/scenario.h"
#include "support/json.h"

/* The field of a scenario that has only one. */
static inline const char *template_field(TaskPath path) {
    return path == PATH_BASH ? "bash_command" : "text";
}

static inline bool outcome_executed(const json_t *outcome) {
    return json_is_true(json_object_get(outcome, "executed"));
}

static inline json_t *outcome_fields(const json_t *outcome) {
    return json_object_get(outcome, "fields");
}

static inline Text outcome_command(const json_t *outcome) {
    return json_text(json_object_get(outcome_fields(outcome), "bash_command"));
}

/* Why the task is refused before it starts, or NULL. An empty text is how some languages write a
 * member that is not set. */
static inline const char *outcome_refusal(const json_t *outcome) {
    const char *why = json_member_string(outcome, "unsupported");
    return why && *why ? why : NULL;
}

/* The error's "type", "message" or "field"; empty when there is none. */
const char *outcome_error(const json_t *outcome, const char *part);

/* How `observation` breaks the protocol, or NULL if it is well formed. */
const char *observation_flaw(const json_t *observation);

/* Whether both executed with the same fields, or both failed with the same error type. */
bool outcome_matches(const json_t *answer, const json_t *observation);

/* Whether `text` has a marker that starts a Jinja tag. */
bool holds_jinja(Text text);

/* What Airflow would render for the string `value` of a field: the template file that it names, or
 * else itself. */
Text written_source(const json_t *scenario, const json_t *value);

#endif

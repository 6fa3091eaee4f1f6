/* A value is safe if no conf that Airflow accepts can put a shell's own characters in it. */
#include "dags/rules/common/exposure.h"

#include "dags/lint/patterns.h"

/* Whether the pattern matches whole values, and only with characters that mean nothing to a shell.
 */
static bool is_strict_pattern(const char *pattern) {
    return pattern &&
           matches("^(\\^|\\\\A)(\\[(?!\\^)([\\w ./:@+=,%-]|\\\\[dw./_-])+\\]|\\\\[dw./_-]|"
                   "[\\w /:@=,(){}|?*+-]|\\$\\|\\^)*+(\\$|\\\\Z)$",
                   pattern);
}

static bool schema_allows_text(const json_t *schema);

static bool type_allows_text(const json_t *schema, const json_t *type) {
    const char *name = json_string_value(type);
    if (g_strcmp0(name, "array") == 0) {
        return schema_allows_text(json_object_get(schema, "items"));
    }
    return !name || !text_is_one_of(text_of(name), "integer number boolean null");
}

/* Whether a param's JSON Schema, which may be NULL, lets a conf give it any text. */
static bool schema_allows_text(const json_t *schema) {
    const char *format = json_string_value(json_object_get(schema, "format"));
    if (json_object_get(schema, "enum") || json_object_get(schema, "const") ||
        (format && text_is_one_of(text_of(format), "date time uuid ipv4 ipv6")) ||
        is_strict_pattern(json_string_value(json_object_get(schema, "pattern")))) {
        return false;
    }
    const json_t *type = json_object_get(schema, "type");
    for (size_t i = 0; i < json_array_size(type); i++) {
        if (type_allows_text(schema, json_array_get(type, i))) {
            return true;
        }
    }
    return !json_is_array(type) && type_allows_text(schema, type);
}

static json_t *member(const json_t *object, Text key) {
    return key.length ? json_object_getn(object, key.data, key.length) : NULL;
}

/* Whether a part of the schema that may restrict the value is one that is not judged here. */
static bool is_unclear(const json_t *schema) {
    g_autofree char *text = schema ? json_to_string(schema) : NULL;
    return text && (text_is_opaque(text_of(text)) || strstr(text, "Of\"") ||
                    json_object_get(schema, "properties"));
}

/* The params of the task that reads the value. */
static const Names *task_params(const Check *check, const Taint *taint) {
    return &(taint->producer ? taint->producer : check->task)->params;
}

static Exposure exposure_of_param(const Check *check, const Taint *taint) {
    Text key = taint->key;
    const Names *of_task = task_params(check, taint);
    const Names *names = member(of_task->known, key) ? of_task : &check->dag->params;
    const json_t *value = member(names->known, key);
    const json_t *schema = member(names->schemas, key);
    bool is_character = taint->is_item && !g_strcmp0(json_member_string(schema, "type"), "string");
    if (is_character || !schema_allows_text(schema)) {
        return (Exposure){.is_safe = true};
    }
    const char *format = json_member_string(schema, "format");
    if (format && text_is_one_of(text_of(format), "date-time duration")) {
        return (Exposure){.doubt =
                              ", unless jsonschema's optional check of its format is installed",
                          .is_habit = true};
    }
    if (!key.length || is_unclear(schema) || (!value && (names->is_open || of_task->is_open))) {
        return (Exposure){.doubt = ", unless the param's schema rules that out"};
    }
    if (!value) {
        /* Any other undeclared param is a slip, and another rule's. */
        bool is_from_conf = !json_object_size(names->known) && !json_object_size(of_task->known) &&
                            !dag_has_runs(check->dag, RUN_SCHEDULED, check->vocabulary->release);
        return (Exposure){.is_safe = !is_from_conf};
    }
    if (names == of_task) {
        return (Exposure){.doubt = ", since a run's conf overrides a task's params too",
                          .is_habit = true};
    }
    if (!json_object_get(schema, "type") && (json_is_number(value) || json_is_boolean(value))) {
        return (Exposure){.doubt = ", since a param without a `type` takes any value"};
    }
    /* A `Param`, or a default that is empty, asks for input. Any other is mostly a constant. */
    if (!schema &&
        (json_string_length(value) || json_array_size(value) || json_object_size(value))) {
        return (Exposure){.doubt = ", since a run's conf overrides any param", .is_habit = true};
    }
    return (Exposure){0};
}

Exposure exposure_of(const Check *check, const Taint *taint) {
    Exposure exposure = {0};
    if (taint->source == FROM_PARAMS) {
        exposure = exposure_of_param(check, taint);
    } else if (taint->source == FROM_RUN_ID) {
        exposure.doubt = ", if `allowed_run_id_pattern` was widened or Airflow is older than 2.6.3";
        exposure.is_habit = true;
    } else if (member(check->dag->params.schemas, taint->key) &&
               !member(task_params(check, taint)->known, taint->key)) {
        /* The conf is validated as the params that it overrides. */
        exposure = exposure_of_param(check, taint);
        if (!json_object_get(member(check->dag->params.schemas, taint->key), "format")) {
            exposure = (Exposure){.is_safe = exposure.is_safe};
        }
    }
    if (!exposure.doubt && taint->is_treated) {
        exposure.doubt = ", unless the template's own check rules that out";
    }
    if (!exposure.doubt && taint->keys.length) {
        exposure.doubt = ", if the command gets that item of the XCom";
    }
    return exposure;
}

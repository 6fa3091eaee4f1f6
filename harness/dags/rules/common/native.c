/* Comparing native rendering with the text that it starts from. */
#include "dags/rules/common/native.h"

#include "dags/python_facts.h"
#include "value/unicode.h"

Text text_before_native(Check *check) {
    if (!check->symbolic.environment.native || check->string->role != ROLE_TEMPLATE ||
        check->string->stage == STAGE_AFTER) {
        return TEXT("");
    }
    Environment *environment = &check->symbolic.environment;
    Observer observer = {keep_value, ignore_fault};
    environment->native = false;
    const Template *template =
        symbolic_compile(check->vm, &check->symbolic, check->task, check->string);
    Value text = template ? walk_template(check->vm, environment, template, &observer) : FAILED;
    environment->native = true;
    if (is_failed(text)) {
        vm_take_error(check->vm);
    }
    return text.kind == VALUE_STR ? unicode_strip_end(unicode_strip_start(value_text(text)))
                                  : TEXT("");
}

bool field_needs_text(const Check *check) {
    if (use_of_kind(check, "parse") && !use_of_kind(check, "type")) {
        return true;
    }
    Text attribute = dag_string_attribute(check->string);
    bool is_member = check->string->field[attribute.length] != '\0';
    return is_member && !check->task->has_own_class && !check->task->is_mapped &&
           text_is_one_of(attribute, "annotations arguments cmds env env_vars headers labels");
}

const char *native_off_option(const Check *check) {
    bool can_choose = check->vocabulary->release->operator_chooses_native;
    return can_choose ? "set `render_template_as_native_obj=False` on this task, or " : "";
}

bool is_json_body(const Check *check) {
    if (!g_str_equal(check->string->field, "data")) {
        return false;
    }
    for (size_t i = 0; i < check->task->string_count; i++) {
        const DagString *header = &check->task->strings[i];
        if (!g_ascii_strcasecmp(header->field, "headers.content-type")) {
            return strstr(header->text.data, "json") != NULL;
        }
    }
    return false;
}

const TextUse *use_of_kind(const Check *check, const char *kinds) {
    for (size_t i = 0; i < check->task->text_use_count; i++) {
        const TextUse *use = &check->task->text_uses[i];
        if (use->stage == STAGE_RUNNING && g_str_equal(use->string.field, check->string->field) &&
            text_is_one_of(text_of(use->kind), kinds)) {
            return use;
        }
    }
    return NULL;
}

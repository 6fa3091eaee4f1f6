/* What every rule needs: reporting, messages, and which of Airflow's objects a value is. */
#include "dags/lint/check.h"

#include <assert.h>

#include "dags/lint/notifiers.h"
#include "dags/written_secrets.h"
#include "value/ops.h"

const char *check_text(Check *check, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return g_string_chunk_insert_const(check->findings->strings, text);
}

const char *check_suggest(Check *check, const char *meant, const char *otherwise) {
    return meant ? check_text(check, "did you mean `%s`?", meant) : otherwise;
}

/* Names the DAG, task and field that the finding is in. */
static Finding in_context(const Check *check, Finding finding) {
    if (!check->dag || check->is_alone || finding.is_whole_file) {
        return finding;
    }
    finding.dag = check->dag->id;
    if (check->task) {
        finding.task = check->task->id;
    }
    if (check->string && *check->string->field) {
        finding.field = check->string->field;
    }
    return finding;
}

static bool is_in_scope(const Check *check, Location location) {
    return !check->scope || g_hash_table_contains(check->scope, location.file);
}

bool check_is_on(const Check *check) {
    return !check->options->is_off[check->rule];
}

/* An error's message may quote the value of a param or a macro. */
static const char *without_given_secrets(Check *check, const char *message) {
    if (!check->dag) {
        return message;
    }
    char *copy = g_string_chunk_insert(check->findings->strings, message);
    hide_named_secrets(copy, &check->dag->params);
    hide_named_secrets(copy, &check->dag->macros);
    if (check->task) {
        hide_named_secrets(copy, &check->task->params);
    }
    return copy;
}

void check_report(Check *check, Finding finding) {
    if (!check_is_on(check) || !is_in_scope(check, finding.range.start)) {
        return;
    }
    finding.rule = check->rule;
    if (finding.effect == EFFECT_OF_RULE) {
        finding.effect = RULES[check->rule]->effect;
    }
    if (finding.effect == EFFECT_ADVICE && !check->options->gives_advice) {
        return;
    }
    if (check->doubt) {
        finding.message = check_text(check, "%s (%s)", finding.message, check->doubt);
    }
    finding.message = without_given_secrets(check, finding.message);
    bool has_task = check->dag && !finding.is_whole_file;
    finding = in_context(check, finding);
    findings_add(check->findings, check->notifier ? finding_in_callback(check, finding) : finding,
                 has_task ? check_task_location(check) : finding.range.start);
}

void check_omit(Check *check, Location location, const char *reason, const char *fix) {
    check->omissions++;
    if (check->options->reader.imports && g_str_has_suffix(fix, OR_IMPORT)) {
        fix = check_text(check, "%.*s", (int)(strlen(fix) - strlen(OR_IMPORT)), fix);
    }
    if (is_in_scope(check, location)) {
        reason = without_given_secrets(check, reason);
        Finding omission = {.range.start = location, .message = reason, .fix = fix};
        findings_add_not_checked(check->findings, in_context(check, omission));
    }
}

void check_unreadable(Check *check, const Omission *omission) {
    if (is_in_scope(check, omission->location)) {
        findings_add_not_checked(check->findings,
                                 (Finding){.range.start = omission->location,
                                           .message = omission->reason,
                                           .fix = "make the file readable, smaller or simpler",
                                           .is_whole_file = true});
        CALL_RULES(check, on_unreadable_file, omission);
    }
}

void *check_state(Check *check) {
    size_t size = RULES[check->rule]->state_size;
    assert(size > 0 && check->task);
    if (!check->state[check->rule]) {
        check->state[check->rule] = g_malloc0(size);
    }
    return check->state[check->rule];
}

void check_make_opaque(Check *check, Text label) {
    check->node_value = opaque_new(check->vm, label);
}

const char *check_owner_name(Check *check, Value value) {
    static const char *const OBJECTS[] = {"ti", "dag_run", "macros", "dag", "task"};
    Vm *vm = check->vm;
    if (value.kind == VALUE_DICT) {
        if (value_is(value, symbolic_key(vm, &check->symbolic, "params"))) {
            return "params";
        }
        Value conf = value_getattr(vm, symbolic_key(vm, &check->symbolic, "dag_run"), TEXT("conf"));
        return value_is(value, conf) ? "dag_run.conf" : NULL;
    }
    for (size_t i = 0; value.kind == VALUE_OBJECT && i < COUNT_OF(OBJECTS); i++) {
        if (value_is(value, symbolic_key(vm, &check->symbolic, OBJECTS[i]))) {
            return OBJECTS[i];
        }
    }
    return NULL;
}

bool check_declares_param(const Check *check, Text name) {
    return json_object_getn(check->dag->params.known, name.data, name.length) ||
           json_object_getn(check->task->params.known, name.data, name.length);
}

/* What every rule needs: places, messages, and which of Airflow's objects a value is. */
#include "dags/lint/check.h"

#include "value/ops.h"

/* The engine reads \r\n as one byte. */
static size_t offset_as_written(Text written, size_t offset) {
    size_t at = 0;
    for (; offset > 0 && at < written.length; offset--) {
        at += text_starts_with(text_from(written, at), TEXT("\r\n")) ? 2 : 1;
    }
    return at;
}

Location check_locate(Check *check, Span span) {
    Location fallback = check->task ? check->task->location : check->dag->location;
    g_autofree char *file = span.file.length ? dag_find_file(check->dag, span.file) : NULL;
    if (file) {
        Location start = {g_string_chunk_insert_const(check->findings->strings, file), 1, 1};
        return location_after(start, without_bom(text_slice(span.source, 0, span.offset)));
    }
    size_t offset = span.file.length ? 0 : offset_as_written(check->string->text, span.offset);
    return dag_string_locate(check->string, offset, fallback);
}

const char *check_text(Check *check, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return g_string_chunk_insert_const(check->findings->strings, text);
}

static Finding in_context(const Check *check, Finding finding) {
    if (check->is_alone) {
        return finding;
    }
    finding.dag = check->dag->id;
    finding.task = check->task ? check->task->id : NULL;
    finding.field = check->string && *check->string->field ? check->string->field : NULL;
    return finding;
}

static bool is_in_scope(const Check *check, Location location) {
    return !check->scope || g_hash_table_contains(check->scope, location.file);
}

void check_report(Check *check, Finding finding) {
    if (!check->options->is_off[finding.rule] && is_in_scope(check, finding.location)) {
        findings_add(check->findings, in_context(check, finding),
                     check->task ? check->task->location : check->dag->location);
    }
}

void check_omit(Check *check, Location location, const char *reason) {
    check->omissions++;
    if (is_in_scope(check, location)) {
        findings_add_not_checked(
            check->findings, in_context(check, (Finding){.location = location, .message = reason}));
    }
}

static const char *unreadable_fix(const char *file, const char *reason) {
    if (g_str_has_suffix(file, ".zip")) {
        return "lint the files that the archive is made from; if it holds no DAG, list it in "
               ".airflowignore";
    }
    if (strstr(reason, "cannot parse")) {
        return "correct the file; if it needs a newer Python, name one with --python; if Airflow "
               "never loads it, list it in .airflowignore";
    }
    return "make the file readable, smaller or simpler; to leave it unchecked, give it the comment "
           "`airpact: ignore-file[unreadable-file]`";
}

void check_unreadable(Check *check, Location location, const char *reason) {
    Finding finding = {RULE_UNREADABLE_FILE, .location = location, .message = reason,
                       .is_whole_file = true};
    if (!is_in_scope(check, location)) {
        return;
    }
    findings_add_not_checked(check->findings, finding);
    if (!check->options->is_off[finding.rule]) {
        finding.fix = unreadable_fix(location.file, reason);
        findings_add(check->findings, finding, location);
    }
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

const char *check_run_words(const Check *check) {
    return check->run == RUN_SCHEDULED ? "a scheduled run" : "a run that an asset triggers";
}

/* shell-injection: text that the person who triggers a run chooses, printed into a shell command
 * by a template, or pasted into one by a function under @task.bash. */
#include "dags/lint/patterns.h"
#include "dags/lint/replay.h"
#include "dags/python_facts.h"
#include "dags/rules/common/taint.h"

/* Only these names can lead to such text. */
static void on_node(Check *check, const Step *step, Value value) {
    if (text_is_one_of(step->node->name, "params run_id dag_run conf")) {
        suspect(check);
    }
}

/* Whether the pattern matches whole values, and only with characters that mean nothing to a shell.
 */
static bool is_strict_pattern(const char *pattern) {
    return pattern && matches("^\\^(\\[(?!\\^)([\\w./:@+=,%-]|\\\\[dw./_-])+\\]|\\\\[dw./_-]|"
                              "[\\w/:@=,(){}|?*+-]|\\$\\|\\^)*+\\$$",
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
        (format && text_is_one_of(text_of(format), "date date-time time uuid ipv4 ipv6")) ||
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

/* How open to misuse a value is. */
typedef struct {
    bool is_safe;
    const char *doubt; /* why it is only advice, as the end of the message; or NULL */
    bool is_habit;     /* a file that does it does it throughout, and is told so once */
} Exposure;

static json_t *member(const json_t *object, Text key) {
    return key.length ? json_object_getn(object, key.data, key.length) : NULL;
}

/* Whether a part of the schema that may restrict the value is one that is not judged here. */
static bool is_unclear(const json_t *schema) {
    g_autofree char *text = schema ? json_to_string(schema) : NULL;
    return text && (text_is_opaque(text_of(text)) || strstr(text, "Of\"") ||
                    json_object_get(schema, "properties"));
}

static Exposure exposure_of_param(const Check *check, Text key) {
    const Names *of_task = &check->task->params;
    const Names *names = member(of_task->known, key) ? of_task : &check->dag->params;
    const json_t *value = member(names->known, key);
    const json_t *schema = member(names->schemas, key);
    if (!schema_allows_text(schema)) {
        return (Exposure){.is_safe = true};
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

static Exposure exposure_of(const Check *check, const Taint *taint, Quoting quoting) {
    Exposure exposure = {0};
    if (taint->source == FROM_PARAMS) {
        exposure = exposure_of_param(check, taint->key);
    } else if (taint->source == FROM_RUN_ID) {
        exposure.doubt = ", if `allowed_run_id_pattern` was widened or Airflow is older than 2.6.3";
        exposure.is_habit = true;
    } else if (member(check->dag->params.schemas, taint->key) &&
               !member(check->task->params.known, taint->key)) {
        /* The conf is validated as the params that it overrides. */
        exposure.is_safe = exposure_of_param(check, taint->key).is_safe;
    }
    exposure.is_safe |= taint->lacks_single_quote && quoting == QUOTING_SINGLE;
    if (!exposure.doubt && taint->is_treated) {
        exposure.doubt = ", unless the template's own check rules that out";
    }
    return exposure;
}

/* A name for the environment variable, which no program is likely to have a use for. */
static const char *variable_name(Check *check, const Taint *taint) {
    if (taint->source == FROM_RUN_ID) {
        return "RUN_ID";
    }
    g_autofree char *key = g_ascii_strup(taint->key.length ? taint->key.data : "VALUE",
                                         taint->key.length ? (gssize)taint->key.length : -1);
    g_strcanon(key, G_CSET_A_2_Z G_CSET_DIGITS, '_');
    return check_text(check, "%s_%s", taint->source == FROM_CONF ? "CONF" : "PARAM", key);
}

/* How the command must read the variable in that place, to get it as one word. */
static const char *reference(Check *check, const char *name, Quoting quoting) {
    if (quoting == QUOTING_SINGLE) {
        return check_text(check, "`'\"$%s\"'`, which steps out of the single quotes,", name);
    }
    if (quoting == QUOTING_DOUBLE || quoting == QUOTING_HEREDOC) {
        return check_text(check, "`${%s}`", name);
    }
    return check_text(check, "`\"$%s\"`", name);
}

/* Not `shlex.quote`: Airflow renders what the function returns, and Jinja in the value can undo
 * the quotes. */
static const char *fix_in_python(Check *check, const char *entry, const char *name,
                                 Quoting quoting) {
    const char *setting =
        check_text(check, "pass `env=%s` and `append_env=True` to `@task.bash`", entry);
    if (text_list_has(check->task->attributes, TEXT("env"))) {
        setting = check_text(check, "add `%s` to the `env` of `@task.bash`", entry);
    }
    const char *variable = reference(check, name, quoting);
    return check_text(check, "%s, and write %s where the function pastes the value%s", setting,
                      variable,
                      strchr(variable, '{') ? " (an f-string needs the braces doubled)" : "");
}

static const char *fix_for(Check *check, const Taint *taint, ShellKind kind, Quoting quoting) {
    if (kind == SHELL_REMOTE) {
        return "add `user_defined_filters={'quote': shlex.quote}` to the DAG and print the value "
               "through `| string | quote`, outside any quotes; or make it a param with an `enum` "
               "or a `pattern`";
    }
    const char *name = variable_name(check, taint);
    const char *entry = check_text(check, "{\"%s\": \"{{ %.*s }}\"}", name, TEXT_ARG(taint->code));
    const char *or_schema =
        taint->source == FROM_PARAMS
            ? "; or give the param an `enum`, a `pattern`, or a number or date type"
            : "";
    if (kind == SHELL_RETURNED) {
        return check_text(check, "%s%s", fix_in_python(check, entry, name, quoting), or_schema);
    }
    const char *setting = check_text(check, "put `%s` in the container's environment", entry);
    if (kind == SHELL_LOCAL && text_list_has(check->task->attributes, TEXT("env"))) {
        setting = check_text(check, "add `%s` to `env`", entry);
    } else if (kind == SHELL_LOCAL) {
        /* Alone, `env` would take away the worker's own variables, such as PATH. */
        setting = check_text(check, "pass `env=%s` and `append_env=True`", entry);
    }
    /* In a wrapped script, the quotes that were found are not the shell's own. */
    Quoting place = kind == SHELL_WRAPPED ? QUOTING_WORD : quoting;
    return check_text(check, "%s, and write %s in place of the tag%s", setting,
                      reference(check, name, place), or_schema);
}

/* Whether the marked value is a whole command of the script, so that running it is the very purpose
 * of the task. */
static bool is_whole_command(Check *check, Value script, size_t mark) {
    Text text = value_text(script);
    Text wanted = value_text(mark_new(check->vm, mark));
    for (size_t at = 0; (at = text_find(text, wanted, at)) != TEXT_NOT_FOUND; at++) {
        size_t start = at;
        while (start > 0 && is_among(text.data[start - 1], " \t\r")) {
            start--;
        }
        Text before = text_slice(text, 0, start);
        bool starts_command = start == 0 || is_among(text.data[start - 1], ";\n") ||
                              text_ends_with(before, TEXT("&&"));
        if (starts_command &&
            text_matches("^[ \\t]*($|&&|;|\\n)", text_from(text, at + wanted.length))) {
            return true;
        }
    }
    return false;
}

/* Reports the values that are advice, or else the others: each once, and one to a line. A command
 * is rewritten as a whole, so only its first value is more than advice. */
static void report_marks(Check *check, ShellKind kind, Value command, const GArray *marks,
                         const GArray *taints, bool as_advice, GHashTable *seen) {
    bool is_reported = as_advice;
    for (size_t i = 0; i < marks->len; i++) {
        PlacedMark mark = g_array_index(marks, PlacedMark, i);
        if (mark.number >= taints->len) {
            continue;
        }
        const Taint *taint = &g_array_index(taints, Taint, mark.number);
        Quoting quoting = kind == SHELL_WRAPPED ? QUOTING_WORD : mark.quoting;
        Exposure exposure = exposure_of(check, taint, quoting);
        if (!exposure.doubt && quoting == QUOTING_WORD &&
            is_whole_command(check, command, mark.number)) {
            exposure.doubt = ", as the task seems to intend";
        }
        if (exposure.is_safe || (exposure.doubt != NULL) != as_advice) {
            continue;
        }
        Range range = span_range(check, taint->span);
        if (!g_hash_table_add(seen, g_strndup(taint->code.data, taint->code.length)) ||
            !g_hash_table_add(seen, g_strdup_printf("%s:%d", range.start.file, range.start.line))) {
            continue;
        }
        const char *message = check_text(
            check, "whoever triggers a run can write shell code into this command through `%.*s`%s",
            TEXT_ARG(taint->code), as_advice ? exposure.doubt : "");
        const char *habit =
            check_text(check, "%s%s", range.start.file, as_advice ? exposure.doubt : "");
        check_report(check, (Finding){.range = range,
                                      .identity = exposure.is_habit ? habit : NULL,
                                      .effect = is_reported ? EFFECT_ADVICE : EFFECT_OF_RULE,
                                      .message = message,
                                      .fix = fix_for(check, taint, kind, quoting)});
        is_reported = true;
    }
}

static void check_command(Check *check, ShellKind kind) {
    g_autoptr(GArray) taints = g_array_new(FALSE, FALSE, sizeof(Taint));
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Value command = replay_with_taints(check, taints);
    g_autoptr(GArray) marks = marks_in_command(check->vm, command);
    report_marks(check, kind, command, marks, taints, false, seen);
    report_marks(check, kind, command, marks, taints, true, seen);
}

static void on_string(Check *check, const DagString *string) {
    ShellKind kind = is_suspect(check) ? shell_kind(check->task, string) : SHELL_NONE;
    if (kind != SHELL_NONE) {
        check_command(check, kind);
    }
}

static void on_text_use(Check *check, const TextUse *use) {
    if (use->stage == STAGE_RETURNING && check->dag->jinja && check_is_on(check)) {
        check_command(check, SHELL_RETURNED);
    }
}

const Rule SHELL_INJECTION_RULE = {
    .name = "shell-injection",
    .effect = EFFECT_UNSAFE,
    .explanation =
        "Jinja pastes a value into a command before the shell reads it, so quotes around the tag "
        "protect nothing. Whoever may trigger the DAG chooses its conf, and the conf overrides "
        "every param, so they can run their own commands with the worker's credentials. A value "
        "that is passed through `env` stays text. A param is safe if its schema has an `enum`, a "
        "strict `pattern`, a date format or a type that is not text, and so is a value that has "
        "passed a filter such as `int`. Some values are reported only as advice: a param that is "
        "a plain constant rather than a `Param`, a task's own params, `run_id` (which Airflow "
        "restricts by default), and each value after the first in one command. A function under "
        "`@task.bash` is as open if it pastes such a value into the command that it returns, with "
        "an f-string, `+`, `%` or `format`. A value that the function checks, or passes through "
        "any call, is not reported. Prefer `env` to `shlex.quote` there: Airflow renders the "
        "returned command, so Jinja in the value can undo the quotes.",
    .wrong = "with DAG('orders', params={'customer': Param('acme', type='string')}):\n"
             "    BashOperator(task_id='load', bash_command='echo \"{{ params.customer }}\"')\n",
    .repaired = "with DAG('orders', params={'customer': Param('acme', type='string')}):\n"
                "    BashOperator(task_id='load', bash_command='echo \"$CUSTOMER\"',\n"
                "                 env={'CUSTOMER': '{{ params.customer }}'}, append_env=True)\n",
    .state_size = sizeof(Suspect),
    .on_node = on_node,
    .on_string = on_string,
    .on_text_use = on_text_use,
};

/* shell-injection: text that the person who triggers a run chooses, printed into a shell command
 * by a template, or pasted into one by a task's function. */
#include "dags/lint/patterns.h"
#include "dags/lint/replay.h"
#include "dags/python_facts.h"
#include "dags/rules/common/exposure.h"
#include "dags/spans.h"

/* How the present string reaches a shell. */
typedef struct {
    ShellKind kind;
    bool is_quoted;       /* Python has put each of its values through `shlex.quote` */
    const char *variable; /* unless it is NULL, the string is only the value of this variable */
    const char *script;   /* the rendered command that reads that variable */
} Command;

/* Only these names can lead to such text. */
static void on_node(Check *check, const Step *step, Value value) {
    if (text_is_one_of(step->node->name, "params run_id dag_run conf xcom_pull")) {
        suspect(check);
    }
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
static const char *reference(Check *check, const char *name, PlacedMark mark) {
    Quoting quoting = mark.quoting;
    if (mark.is_parsed_again) {
        const char *around = quoting == QUOTING_DOUBLE ? "" : "\"";
        const char *step_out = quoting == QUOTING_SINGLE ? "'" : "";
        return check_text(check,
                          "`%s%s${%s@Q}%s%s` (bash quotes it for the second shell, so put no "
                          "quotes of that shell around it)",
                          step_out, around, name, around, step_out);
    }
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
static const char *fix_in_python(Check *check, const char *entry, const char *variable) {
    const char *setting =
        check_text(check, "pass `env=%s` and `append_env=True` to `@task.bash`", entry);
    if (g_str_equal(check->string->field, "cmds")) {
        setting = check_text(check, "put `%s` in the decorator's `env_vars`", entry);
    } else if (text_list_has(check->task->attributes, TEXT("env"))) {
        setting = check_text(check, "add `%s` to the `env` of `@task.bash`", entry);
    }
    return check_text(check, "%s, and write %s where the function pastes the value%s", setting,
                      variable,
                      strchr(variable, '{') ? " (an f-string needs the braces doubled)" : "");
}

static const char *fix_through_env(Check *check, const Taint *taint, ShellKind kind,
                                   PlacedMark mark) {
    const char *name = variable_name(check, taint);
    const char *entry = check_text(check, "{\"%s\": \"{{ %.*s }}\"}", name, TEXT_ARG(taint->code));
    const char *variable = reference(check, name, mark);
    if (kind == SHELL_RETURNED) {
        return fix_in_python(check, entry, variable);
    }
    const char *setting = check_text(check, "put `%s` in the container's environment", entry);
    if (kind == SHELL_LOCAL && text_list_has(check->task->attributes, TEXT("env"))) {
        setting = check_text(check, "add `%s` to `env`", entry);
    } else if (kind == SHELL_LOCAL) {
        /* Alone, `env` would take away the worker's own variables, such as PATH. */
        setting = check_text(check, "pass `env=%s` and `append_env=True`", entry);
    }
    return check_text(check, "%s, and write %s in place of the tag", setting, variable);
}

static const char *fix_for(Check *check, const Taint *taint, const Command *command,
                           PlacedMark mark) {
    bool is_made_in_python = command->kind == SHELL_RETURNED || command->kind == SHELL_SPAWNED;
    const char *fix = NULL;
    if (command->variable) {
        fix =
            check_text(check, "read the variable as %s", reference(check, command->variable, mark));
    } else if (taint->producer && !is_made_in_python) {
        fix = "check the value before it is pushed, or paste `shlex.quote(value)` there and print "
              "the XCom outside any quotes";
    } else if (command->kind == SHELL_REMOTE) {
        fix = "add `user_defined_filters={'quote': shlex.quote}` to the DAG and print the value "
              "through `| string | quote`, outside any quotes";
    } else if (command->kind == SHELL_SPAWNED) {
        fix = "give `subprocess.run` a list of words and no shell, or paste `shlex.quote(value)` "
              "outside any quotes";
    } else {
        fix = fix_through_env(check, taint, command->kind, mark);
    }
    if (taint->source != FROM_PARAMS) {
        return fix;
    }
    return check_text(
        check, "%s; or give the param an `enum`, a `pattern`, or a number or date type", fix);
}

/* Whether the mark is a whole command of the script, so that running it is the very purpose of the
 * task. */
static bool is_whole_command(PlacedMark mark) {
    if (mark.is_parsed_again) {
        return text_matches("(\\beval|\\s-c)\\s+\"?\\z", mark.before) &&
               text_matches("^\"?[ \\t]*($|&&|;|\\n)", mark.after);
    }
    return mark.quoting == QUOTING_WORD &&
           text_matches("(^|[;\\n]|&&)[ \\t\\r]*\\z", mark.before) &&
           text_matches("^[ \\t]*($|&&|;|\\n)", mark.after);
}

/* How open the value is in that place of the command. */
static Exposure exposure_at(const Check *check, const Command *command, const Taint *taint,
                            PlacedMark mark) {
    Exposure exposure = exposure_of(check, taint);
    bool is_in_quotes = mark.quoting == QUOTING_SINGLE || mark.quoting == QUOTING_DOUBLE;
    bool stays_quoted =
        (taint->is_quoted || command->is_quoted) && !is_in_quotes && !mark.is_parsed_again;
    if (stays_quoted && command->is_quoted && command->kind == SHELL_RETURNED) {
        exposure.is_safe |= exposure.doubt != NULL;
        exposure.doubt = ", since Airflow renders the result, and Jinja in the value can undo "
                         "`shlex.quote`";
        return exposure;
    }
    exposure.is_safe |= stays_quoted;
    exposure.is_safe |=
        taint->lacks_single_quote && mark.quoting == QUOTING_SINGLE && !mark.is_parsed_again;
    /* A variable's value stays text, unless one shell expands it and another parses the result. */
    exposure.is_safe |=
        command->variable && (!mark.is_parsed_again || mark.quoting == QUOTING_SINGLE);
    if (!exposure.doubt && is_whole_command(mark) && !(taint->producer && taint->is_changed)) {
        exposure.doubt = ", as the task seems to intend";
    }
    if (command->variable && script_checks_variable(command->script, command->variable)) {
        exposure.doubt = ", unless the script's own check rules that out";
    }
    return exposure;
}

/* Why a precaution that the author took does not help, as the end of the message. */
static const char *failed_precaution(Check *check, const Command *command, const Taint *taint,
                                     PlacedMark mark) {
    if (command->variable) {
        return check_text(check, ", since `$%s` is expanded into text that a shell then parses",
                          command->variable);
    }
    if (!taint->is_quoted && !command->is_quoted) {
        return "";
    }
    return mark.is_parsed_again ? ", since it is quoted once and parsed twice"
                                : ", since the quotes around it undo its own";
}

static Range taint_range(Check *check, const Taint *taint) {
    if (!taint->producer) {
        return span_range(check, taint->span);
    }
    return dag_span_range(check->dag, taint->pushed, taint->span, taint->producer->location,
                          check->findings->strings);
}

/* Reports the values that are advice, or else the others: each once, and one to a line. A command
 * is rewritten as a whole, so only its first value is more than advice. */
static void report_marks(Check *check, const Command *command, const GArray *marks,
                         const GArray *taints, bool as_advice, GHashTable *seen) {
    bool is_reported = as_advice;
    for (size_t i = 0; i < marks->len; i++) {
        PlacedMark mark = g_array_index(marks, PlacedMark, i);
        if (mark.number >= taints->len) {
            continue;
        }
        const Taint *taint = &g_array_index(taints, Taint, mark.number);
        Exposure exposure = exposure_at(check, command, taint, mark);
        if (exposure.is_safe || (exposure.doubt != NULL) != as_advice) {
            continue;
        }
        Range range = taint_range(check, taint);
        if (!g_hash_table_add(seen, g_strndup(taint->code.data, taint->code.length)) ||
            !g_hash_table_add(seen, g_strdup_printf("%s:%d", range.start.file, range.start.line))) {
            continue;
        }
        const char *ending =
            as_advice ? exposure.doubt : failed_precaution(check, command, taint, mark);
        const char *message = check_text(
            check, "whoever triggers a run can write shell code into %s command through `%.*s`%s",
            command->variable ? "the" : "this", TEXT_ARG(taint->code), ending);
        const char *habit = check_text(check, "%s%s", range.start.file, ending);
        check_report(check, (Finding){.range = range,
                                      .identity = exposure.is_habit ? habit : NULL,
                                      .effect = is_reported ? EFFECT_ADVICE : EFFECT_OF_RULE,
                                      .message = message,
                                      .fix = fix_for(check, taint, command, mark)});
        is_reported = true;
    }
}

static void check_command(Check *check, Command command) {
    g_autoptr(GArray) taints = g_array_new(FALSE, FALSE, sizeof(Taint));
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Value text = replay_with_taints(check, taints);
    if (command.variable) {
        text = with_variable_expanded(check->vm, command.script, command.variable, text);
    }
    if (command.kind == SHELL_WRAPPED) {
        text = wrapped_script(check->vm, text);
    }
    g_autoptr(GArray) marks = marks_in_command(check->vm, text);
    report_marks(check, &command, marks, taints, false, seen);
    report_marks(check, &command, marks, taints, true, seen);
}

/* Follows the present string, which is the value of that variable, into the task's commands. */
static void check_variable(Check *check, const char *variable) {
    const DagString *value = check->string;
    for (size_t i = 0; i < check->task->string_count; i++) {
        const DagString *string = &check->task->strings[i];
        ShellKind kind = shell_kind(check->task, string);
        if (kind == SHELL_NONE) {
            continue;
        }
        check->string = string;
        Value rendered =
            replay(check, sample_task_run(check, RUN_MANUAL), FACT_CONF, &(Observer){0});
        check->string = value;
        if (rendered.kind == VALUE_STR && text_has(value_text(rendered), variable)) {
            g_autofree char *script =
                g_strndup(value_text(rendered).data, value_text(rendered).length);
            check_command(check, (Command){kind, .variable = variable, .script = script});
        }
    }
}

static void on_string(Check *check, const DagString *string) {
    if (!is_suspect(check)) {
        return;
    }
    ShellKind kind = shell_kind(check->task, string);
    g_autofree char *variable = variable_set_by(check->task, string);
    if (kind != SHELL_NONE) {
        check_command(check, (Command){kind});
    } else if (variable) {
        check_variable(check, variable);
    }
}

static void on_text_use(Check *check, const TextUse *use) {
    if (use->stage != STAGE_COMMANDING || !check->dag->jinja || !check_is_on(check)) {
        return;
    }
    bool is_quoted = g_str_equal(use->detail, "quoted");
    if (g_str_equal(use->kind, "returned")) {
        check_command(check, (Command){SHELL_RETURNED, is_quoted});
    } else if (g_str_equal(use->kind, "run")) {
        check_command(check, (Command){SHELL_SPAWNED, is_quoted});
    } else if (g_str_equal(use->kind, "pulled")) {
        check_command(check, (Command){SHELL_LOCAL});
    }
}

const Rule SHELL_INJECTION_RULE = {
    .name = "shell-injection",
    .effect = EFFECT_UNSAFE,
    .explanation =
        "Jinja pastes a value into a command before the shell reads it, so quotes around the tag "
        "protect nothing. Whoever may trigger the DAG chooses its conf, and the conf overrides "
        "every param, so they can run their own commands with the worker's credentials. A value "
        "that is passed through `env` stays text, unless `eval`, `sh -c` or `ssh` parses it again. "
        "A param is safe if its schema has an `enum`, a strict `pattern`, the format `date` or a "
        "type that is not text, and so is a value that has passed a filter such as `int`, or that "
        "a condition holds to your own values with `==` or `in`. Some "
        "values are reported only as advice: a param that is "
        "a plain constant rather than a `Param`, a task's own params, `run_id` (which Airflow "
        "restricts by default), and each value after the first in one command. A task's function "
        "is as open if it pastes such a value into the command that it returns under `@task.bash`, "
        "or that it gives to `os.system` or to `subprocess` with a shell. The value is followed "
        "through strings, lists, dicts, your helpers and the results of other tasks, and is not "
        "reported if the code checks or converts it. `shlex.quote` is enough for `subprocess`. "
        "Under `@task.bash` it is reported as advice: Airflow renders the returned command, so "
        "Jinja in the value can undo the quotes. A command is as open if it pulls the value from "
        "an XCom, and the finding is then in the function that pushes it.",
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

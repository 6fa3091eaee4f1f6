/* The order in which a DAG is checked: each task and each of its strings, then the pulls. */
#include "dags/lint/driver.h"

#include "dags/lint/errors.h"
#include "dags/lint/evaluation.h"
#include "dags/lint/names/audit.h"
#include "dags/lint/replay.h"
#include "dags/lint/samples.h"
#include "dags/lint/xcoms/pulled.h"
#include "dags/lint/xcoms/pulls.h"
#include "dags/python_facts.h"

static void note_use(Check *check, const char *file) {
    if (!file) {
        return;
    }
    if (g_strcmp0(file, check->last_used) != 0) {
        g_hash_table_remove(check->unused_files, file);
        check->last_used = g_strdup(file);
        g_hash_table_add(check->used_files, check->last_used);
    }
    check->uses_scope |= check->scope && g_hash_table_contains(check->scope, file);
}

/* Marks as used the files that the engine has loaded for the string, and those that Python read it
 * from. */
static void note_uses(Check *check) {
    const char *name;
    json_t *text;
    json_object_foreach(check->files_read, name, text) {
        g_autofree char *file = dag_find_file(check->dag, text_of(name));
        note_use(check, file);
        if (file) {
            g_hash_table_add(check->template_files, g_steal_pointer(&file));
        }
    }
    if (json_object_size(check->files_read) > 0) {
        json_object_clear(check->files_read);
    }
    for (size_t i = 0; i < check->string->segment_count; i++) {
        note_use(check, check->string->segments[i].source.start.file);
    }
}

static bool may_hold_jinja(const Check *check) {
    Text text = check->string->text;
    return text_has_byte(text, '{') || json_object_size(check->dag->jinja) > 0;
}

static void check_template(Check *check) {
    bool names_file = dag_string_extension(check->task, check->string) != NULL;
    bool is_template = names_file || may_hold_jinja(check);
    if (!is_template && !task_is_native(check->dag, check->task, check->vocabulary->release)) {
        note_uses(check);
        check->checked += !check->scope || check->uses_scope;
        return;
    }
    if (!check->dag->jinja) {
        check_omit(check, check->task->location, "its DAG's Jinja options could not be resolved",
                   FIX_BY_IMPORTING);
        audit_doubtful_string(check, "the DAG's Jinja options are unknown");
        return;
    }
    size_t omissions = check->omissions;
    size_t trusted = check->trusted;
    bool is_evaluated = false;
    if (!names_file || check_template_file(check)) {
        is_evaluated = check_each_run(check);
    }
    note_uses(check);
    bool has_gaps = check->omissions > omissions && (check->is_alone || !is_evaluated);
    if (has_gaps && !is_evaluated && !names_file) {
        audit_doubtful_string(check, "the rest of the template could not be checked");
    }
    if (!has_gaps && (!check->scope || check->uses_scope)) {
        check->findings->templates += is_template && is_evaluated && check->trusted == trusted;
        check->checked++;
    }
}

static void check_doubtful(Check *check) {
    const char *doubt =
        check_text(check, "whether %s renders this field is not known", check->task->operator_name);
    check_omit(check, dag_string_locate(check->string, 0, check->task->location), doubt,
               "declare the operator's template fields in airpact.yaml" OR_IMPORT);
    audit_doubtful_string(check, doubt);
    note_uses(check);
}

/* A param or a macro with Jinja, which any task may have a macro render. */
static void check_rendered_twice(Check *check) {
    static const char DOUBT[] = "whether one of the DAG's macros renders this value is not known";
    const Task *task = check->task;
    check_omit(check, dag_string_locate(check->string, 0, check_task_location(check)), DOUBT,
               "write the Jinja in the template that uses this value");
    check->task = task ? task : &check->dag->tasks[0];
    audit_doubtful_string(check, DOUBT);
    check->task = task;
}

static void check_string(Check *check, const DagString *string) {
    check->string = string;
    check->uses_scope = false;
    if (string->role == ROLE_TEMPLATE) {
        check_template(check);
    } else if (string->role == ROLE_PULL && check->dag->jinja) {
        check_under(check, RUN_MANUAL, false);
    } else if (string->role == ROLE_UNRESOLVED) {
        check_omit(check, check->task->location, "the value of this field could not be resolved",
                   FIX_BY_IMPORTING);
    } else if (string->role == ROLE_DOUBTFUL) {
        check_doubtful(check);
    } else if (string->role == ROLE_PARAM || string->role == ROLE_MACRO) {
        if (check->dag->renders_twice && check->dag->task_count > 0) {
            check_rendered_twice(check);
        }
    } else if (string->role == ROLE_BODY && !check->scope) {
        check->checked++;
    }
    CALL_RULES(check, on_string, string);
}

static void check_text_uses(Check *check, const TextUse *uses, size_t count) {
    for (size_t i = 0; i < count; i++) {
        check->string = &uses[i].string;
        CALL_RULES(check, on_text_use, &uses[i]);
    }
}

static void check_reads(Check *check, const Task *task) {
    for (size_t i = 0; i < task->read_count && check->dag->jinja; i++) {
        check->read = &task->reads[i];
        check->string = &check->read->string;
        check_each_run(check);
    }
    check->read = NULL;
}

/* Whether the task counts as checked: under a scope, only one that uses those files does. */
static bool check_task(Check *check, const Task *task) {
    size_t checked = check->checked;
    check->task = task;
    for (size_t i = 0; i < task->string_count; i++) {
        check_string(check, &task->strings[i]);
    }
    for (size_t i = 0; i < task->connection_count; i++) {
        check_string(check, &task->connections[i]);
    }
    check_reads(check, task);
    check_text_uses(check, task->text_uses, task->text_use_count);
    check->string = NULL;
    CALL_RULES(check, on_task, task);
    for (RuleId rule = 0; rule < RULE_COUNT; rule++) {
        g_clear_pointer(&check->state[rule], g_free);
    }
    return !check->scope || check->checked > checked;
}

void check_dag(Check *check, const Dag *dag) {
    g_autoptr(Pulls) pulls = pulls_new(dag);
    g_autoptr(GHashTable) pulled = pulled_new();
    g_autoptr(GHashTable) samples = samples_new();
    evaluation_prepare(check);
    check->dag = dag;
    check->task = NULL;
    check->pulls = pulls;
    g_autoptr(json_t) schedule = sample_schedule(dag, check->vocabulary->release);
    check->sample_runs = (SampleRuns){schedule};
    check->day_shift = (DayShift){0};
    check->pulled = pulled;
    check->samples = samples;
    for (size_t i = 0; i < dag->string_count; i++) {
        check_string(check, &dag->strings[i]);
    }
    check_text_uses(check, dag->text_uses, dag->text_use_count);
    size_t tasks = 0;
    for (size_t i = 0; i < dag->task_count; i++) {
        tasks += check_task(check, &dag->tasks[i]);
    }
    check_pulls(check);
    if (!check->is_alone) {
        check->findings->tasks += tasks;
        check->findings->dags += !check->scope || tasks > 0;
    }
    check->dag = NULL;
    check->pulls = NULL;
}

/* Compares a folder: each DAG's schedule, then its fields; and lists what the reader left out. */
#include "dags/lint/alone.h"
#include "dags/upgrade/advice.h"
#include "dags/upgrade/compare_field.h"
#include "dags/upgrade/results.h"

#define BY_IMPORTING "write it out in the DAG's code, or use `--import`"

static void compare_default_schedule(DagComparison *results, const Dag *dag) {
    bool was_daily = results->from->schedules_daily_by_default;
    if (dag->schedule != SCHEDULE_DEFAULT || was_daily == results->to->schedules_daily_by_default) {
        return;
    }
    static const char *const SCHEDULES[] = {"None", "timedelta(days=1)"};
    results_add_change(results, (FieldChange){dag->location, dag->id, NULL, "schedule",
                                              RUN_SCHEDULED, .why = WHY_NO_DEFAULT_SCHEDULE,
                                              .reads = "", .old_text = SCHEDULES[was_daily],
                                              .new_text = SCHEDULES[!was_daily],
                                              .fix = fix_for_default_schedule(results->from)});
}

/* Lists a schedule whose dates could not be told. That is harmless if they can't move, or if no
 * task reads them. */
static void omit_schedule(const DagRuns *runs, const Dag *dag) {
    const WallRun *run = &runs->pairs[0].before;
    if (run->kind != RUN_SCHEDULED || run->dates.run_after != NO_DATE) {
        return;
    }
    Dag plain = *dag; /* as which a schedule that could not be read must be taken */
    plain.schedule =
        dag->timing.is_hidden && dag->schedule == SCHEDULE_NONE ? SCHEDULE_PLAIN : dag->schedule;
    const DagComparison *results = runs->results;
    bool may_move =
        dag_has_intervals(&plain, results->from) != dag_has_intervals(&plain, results->to);
    bool matters = may_move && runs->reads_dates;
    g_autofree char *reason =
        g_strdup_printf("the dates of its runs%s could not be told: %s",
                        matters ? ", which its tasks use and which may move," : "",
                        run->doubt ? run->doubt : "it has no run");
    results_add_not_checked(runs->results,
                            (NotCompared){dag->location, dag->id, NULL, "schedule", reason,
                                          BY_IMPORTING, .is_harmless = !matters});
}

/* True if the field is a text without Jinja, and so the same under every release. */
static bool take_field(DagRuns *runs, const DagField *field) {
    DagComparison *results = runs->results;
    Role role = field->read ? ROLE_BODY : field->string->role;
    if (field->notifier && g_str_equal(field->notifier->callback, "sla_miss_callback")) {
        omit_field(results, field, "only Airflow 2 calls `sla_miss_callback`",
                   "send this alert in another way");
    } else if (role == ROLE_UNRESOLVED) {
        omit_field(results, field, "the value of this field could not be resolved", BY_IMPORTING);
    } else if (role == ROLE_DOUBTFUL) {
        omit_field(results, field, "whether its operator renders this field is not known",
                   "declare the operator's template fields in airpact.yaml, or use `--import`");
    } else if (!field_is_rendered(field)) {
        return role == ROLE_TEMPLATE;
    } else if (!field->dag->jinja) {
        omit_field(results, field, "its DAG's Jinja options could not be resolved", BY_IMPORTING);
    } else {
        compare_field(runs, field);
    }
    if (field_is_untold_pull(field) &&
        results->from->tasks_use_database != results->to->tasks_use_database) {
        omit_field(results, field, "which task this pull takes its value from could not be told",
                   "write `task_ids` out: without it, Airflow 3 pulls from this task alone");
    }
    return false;
}

static void omit_dag_strings(DagComparison *results, const Dag *dag) {
    for (size_t i = 0; dag->renders_twice && i < dag->string_count; i++) {
        const DagString *string = &dag->strings[i];
        results_add_not_checked(
            results, (NotCompared){dag_string_locate(string, 0, dag->location), dag->id, NULL,
                                   string->field, "one of the DAG's macros may render this value",
                                   "write the Jinja in the template that uses it"});
    }
}

/* Lists the calls in the task's code that may read anything from the context. */
static void omit_unfollowed_calls(DagComparison *results, const Dag *dag, const Task *task) {
    for (const TextUse *use = task->text_uses; use != task->text_uses + task->text_use_count;
         use++) {
        if (use->stage != STAGE_HANDING_ON) {
            continue;
        }
        g_autofree char *field = code_field_name(task, use->string.field);
        g_autofree char *reason = g_strdup_printf(
            "it gives the context to `%s()`, which could not be followed", use->detail);
        results_add_not_checked(results,
                                (NotCompared){use->range.start, dag->id, task->id, field, reason,
                                              "check what that code reads from it"});
    }
}

/* Gives how many of its fields have no Jinja. */
static size_t compare_dag(DagComparison *results, const ComparisonOptions *options,
                          const Dag *dag) {
    DagRuns runs = {results, options};
    for (RunKind kind = RUN_SCHEDULED; kind <= RUN_MANUAL; kind++) {
        if (dag_may_have_runs(dag, kind, options->from) &&
            dag_may_have_runs(dag, kind, options->to)) {
            runs.pairs[runs.pair_count++] = run_pair_at(dag, kind, options, options->at);
        }
    }
    size_t plain = 0;
    g_autoptr(GArray) fields = dag_fields(dag, options->names);
    for (size_t i = 0; i < fields->len; i++) {
        plain += take_field(&runs, &g_array_index(fields, DagField, i));
    }
    for (size_t i = 0; i < dag->task_count; i++) {
        omit_unfollowed_calls(results, dag, &dag->tasks[i]);
    }
    compare_default_schedule(results, dag);
    omit_schedule(&runs, dag);
    omit_dag_strings(results, dag);
    if (dag->has_hidden_tasks) {
        results_add_not_checked(
            results, (NotCompared){dag->location, dag->id, .fix = "use `--import`",
                                   .reason = "code that could not be followed may add tasks"});
    }
    for (size_t i = 0; i < COUNT_OF(runs.other_pairs); i++) {
        g_clear_pointer(&runs.other_pairs[i], g_array_unref);
    }
    results->tasks += dag->task_count;
    return plain;
}

static void take_omission(DagComparison *results, const Omission *omission, char *const *paths) {
    NotCompared gap = {omission->location, .reason = omission->reason,
                       .fix = "if a task uses it, try `--import`"};
    if (omission->is_whole_file) {
        gap.fix = "mend the file, or name a Python that can read it with `--python`";
    }
    if (omission->is_whole_file || !is_test_or_documentation(omission->location.file, paths)) {
        results_add_not_checked(results, gap);
    }
}

DagComparison *compare_releases(const Folder *folder, const ComparisonOptions *options) {
    DagComparison *results = results_new(options);
    size_t plain = 0;
    for (size_t i = 0; i < folder->dag_count; i++) {
        plain += compare_dag(results, options, &folder->dags[i]);
    }
    for (size_t i = 0; i < folder->omission_count; i++) {
        take_omission(results, &folder->omissions[i], options->paths);
    }
    results->files = folder->file_count;
    results->dags = folder->dag_count;
    results->is_vacuous = results->fields == 0 && results->changes->len == 0 &&
                          (plain == 0 || results->not_checked->len > 0);
    results_finish(results);
    return results;
}

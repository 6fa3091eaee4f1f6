/* not-in-version: what only another version of Airflow has. */
#include "dags/lint/names/undefined.h"
#include "dags/python_facts.h"
#include "dags/successors.h"

/* Whether the names in a replacement may mean something other than Airflow's keys. */
static bool may_hide_keys(const Check *check, const Template *template) {
    /* A function's `**kwargs` lacks each key that it takes as a parameter, or has popped. */
    for (size_t i = 0; check->read && i < check->task->read_count; i++) {
        if (text_has(check->task->reads[i].string.text, "{{ logical_date")) {
            return true;
        }
    }
    Names macros = check->dag->macros;
    /* A file may be included by a template that has variables. */
    return template->has_variables || template->name.length || macros.is_open ||
           json_object_size(macros.known) > 0;
}

static Finding offer(Check *check, const UndefinedUse *use, Need need, const char *code) {
    const Dag *dag = check->dag;
    const char *obstacle = successor_obstacle(dag, check->vocabulary->release, need);
    if (obstacle) {
        return (Finding){.fix = obstacle};
    }
    /* The code alone would move the dates, so there is no edit. */
    if (need == NEEDS_DATE && dag->schedule == SCHEDULE_PLAIN &&
        !dag_has_intervals(dag, check->vocabulary->release)) {
        return (Finding){
            .fix =
                check_text(check,
                           "use `%s`, and keep Airflow 2's dates with `CronDataIntervalTimetable` "
                           "or `DeltaDataIntervalTimetable`: under this schedule, Airflow 3 dates "
                           "each run one period later",
                           code)};
    }
    return (Finding){
        .fix = check_text(check, "use `%s`", code),
        .edits = {span_edit(check, use->span, code)},
        .is_safe = !use->owner && dag->schedule == SCHEDULE_INTERVAL &&
                   !may_hide_keys(check, use->template),
    };
}

/* A finding with only its fix. */
static Finding fix_for(Check *check, const UndefinedUse *use) {
    Successor successor = successor_of(use->owner, use->name);
    if (successor.code) {
        return offer(check, use, successor.need, successor.code);
    }
    if (successor.advice) {
        return (Finding){
            .fix = check_text(check, "nothing takes its place as it is: %s", successor.advice)};
    }
    return (Finding){.fix = "do without it, or name your version with --airflow"};
}

static void on_undefined(Check *check, const UndefinedUse *use) {
    if (use->cause != UNDEFINED_OTHER_RELEASE) {
        return;
    }
    Finding finding = fix_for(check, use);
    finding.message = check_text(check, "`%.*s` does not exist in Airflow %s",
                                 TEXT_ARG(use->source), check->vocabulary->version);
    report_undefined(check, use, finding);
}

static void on_pull(Check *check, const Step *step, const Pull *pull) {
    if (is_none(pull->key) && !check->vocabulary->release->pull_takes_none_for_any) {
        check_report(check, (Finding){
                                .range = step_range(check, step),
                                .message = "Airflow 3 rejects `key=None`",
                                .fix = "name the key, or leave it out to pull the return value",
                            });
    }
}

const Rule NOT_IN_VERSION_RULE = {
    .name = "not-in-version",
    .effect = EFFECT_FAILS,
    .explanation =
        "Airflow 3 removed `execution_date` and the keys made from it, and renamed some members. "
        "A template that uses what the chosen version lacks fails the task. Whether a replacement "
        "keeps the value depends on the DAG's schedule.",
    .wrong = "with DAG('orders'):\n"
             "    BashOperator(task_id='load', bash_command='load {{ yesterday_ds }}')\n",
    .repaired =
        "with DAG('orders'):\n"
        "    BashOperator(task_id='load', bash_command='load {{ macros.ds_add(ds, -1) }}')\n",
    .on_undefined = on_undefined,
    .on_pull = on_pull,
};

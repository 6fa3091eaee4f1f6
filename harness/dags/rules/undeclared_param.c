/* undeclared-param: a param that neither the DAG nor the task declares. */
#include "dags/lint/names/undefined.h"
#include "value/containers.h"

/* Whether a field that is rendered before the present one may add that name to the params. */
static bool may_be_added(const Check *check, Text name) {
    const Task *task = check->task;
    for (size_t i = 0; i < task->string_count && &task->strings[i] != check->string; i++) {
        Text text = task->strings[i].text;
        if ((text_has(text, "params.update(") || text_has(text, "params.setdefault(")) &&
            text_find(text, name, 0) != TEXT_NOT_FOUND) {
            return true;
        }
    }
    return false;
}

static void on_undefined(Check *check, const UndefinedUse *use) {
    if (use->cause == UNDEFINED_HYPHEN && !is_absent(use->object)) {
        report_hyphen(check, use);
    }
    if (use->cause != UNDEFINED_PARAM || may_be_added(check, use->name)) {
        return;
    }
    json_t *of_task = check->task->params.known;
    json_t *of_dag = check->dag->params.known;
    bool relies_on_conf = check->run == RUN_MANUAL && use->object.dict->length == 0;
    bool is_near_a_param = nearest_name(of_task, use->name) || nearest_name(of_dag, use->name);
    if (relies_on_conf || (use->is_doubtful && !is_near_a_param)) {
        return;
    }
    const char *meant = intended_name(of_task, use->name);
    if (!meant) {
        meant = intended_name(of_dag, use->name);
    }
    report_undefined(
        check, use,
        (Finding){
            .message = check_text(check, "no param is called `%.*s`", TEXT_ARG(use->name)),
            .fix = check_suggest(check, meant, "declare it in the DAG's or the task's `params`"),
            .edits = {respell(check, use, meant)},
        });
}

const Rule UNDECLARED_PARAM_RULE = {
    .name = "undeclared-param",
    .effect = EFFECT_FAILS,
    .explanation =
        "`params` holds what the DAG and the task declare, and what a run's conf adds. Reading "
        "any other fails the task. A DAG without params that only runs by hand is exempt, since "
        "its conf may give them all.",
    .wrong = "with DAG('orders', params={'table': 'orders'}):\n"
             "    BashOperator(task_id='load', bash_command='load {{ params.tabel }}')\n",
    .repaired = "with DAG('orders', params={'table': 'orders'}):\n"
                "    BashOperator(task_id='load', bash_command='load {{ params.table }}')\n",
    .on_undefined = on_undefined,
};

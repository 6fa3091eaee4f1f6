/* reserved-parameter: a parameter of a task's function that has the name of a key of the context,
 * and is meant for something else. */
#include "dags/lint/patterns.h"
#include "dags/lint/replay.h"

/* These pass all of the context to their function. A BashOperator has one under `@task.bash`. */
static const char WITH_CONTEXT[] =
    "BashOperator BranchPythonOperator PythonOperator PythonSensor ShortCircuitOperator";

/* `@task` counts these among the keys, though a task's context lacks them. */
static const char OF_OTHER_CONTEXTS[] = "exception reason templates_dict try_number";

/* The first of `names` that is a key of the context or one of `others`, or NULL. */
static const char *first_key(const Check *check, TextList names, const char *others) {
    for (size_t i = 0; i < names.count; i++) {
        if (vocabulary_has(check->vocabulary, NULL, names.items[i]) ||
            text_is_one_of(names.items[i], others)) {
            return names.items[i].data;
        }
    }
    return NULL;
}

/* Whether the DAG's usual run lacks this key, so that nothing clashes with it. */
static bool is_absent_date(const Check *check, const char *key) {
    return matches("^([dt]s|logical_date|(prev_)?data_interval)", key) &&
           !run_has_logical_date(check->dag, usual_run(check), check->vocabulary->release);
}

/* The key that the task's function or its `execution_date_fn` can't take by position, or NULL. */
static const char *key_by_position(const Check *check, const Task *task) {
    if (task->by_position.count == 0) {
        return NULL;
    }
    bool is_sensor = g_str_equal(task->operator_name, "ExternalTaskSensor");
    const char *key = first_key(check, task->by_position, is_sensor ? "context" : "");
    if (!key || is_absent_date(check, key)) {
        return NULL;
    }
    return is_sensor || text_is_one_of(text_of(task->operator_name), WITH_CONTEXT) ? key : NULL;
}

static void on_task(Check *check, const Task *task) {
    const char *key = first_key(check, task->defaulted, OF_OTHER_CONTEXTS);
    Range call = {task->location, task->end};
    if (key) {
        check_report(check,
                     (Finding){
                         .range = task->id_range.start.file ? task->id_range : call,
                         .message = check_text(check,
                                               "`%s` is a key of the context, so `@task` refuses "
                                               "its default, and the file fails to import",
                                               key),
                         .fix = "rename the parameter, or make its default None",
                     });
        return;
    }
    key = key_by_position(check, task);
    if (key) {
        check_report(
            check,
            (Finding){
                .range = call,
                .message = check_text(
                    check,
                    "`%s` is a key of the context, so Airflow refuses to pass it by position", key),
                .fix =
                    task->runs_python
                        ? "rename the parameter, or pass it by keyword"
                        : "rename the first parameter of `execution_date_fn`, which gets the date",
            });
    }
}

#define EXAMPLE(name)                                                                              \
    "with DAG('orders'):\n"                                                                        \
    "    @task\n"                                                                                  \
    "    def load(" name "):\n"                                                                    \
    "        return " name "\n"                                                                    \
    "    load('warehouse')\n"

const Rule RESERVED_PARAMETER_RULE = {
    .name = "reserved-parameter",
    .effect = EFFECT_FAILS,
    .explanation =
        "Airflow fills a function's parameters from the context by their names, and some of those "
        "are everyday words: `conn`, `params`, `task`, `run_id`, `ds`. Passing one by position "
        "raises ValueError when the task runs. Under `@task`, a default other than None raises it "
        "when the file is imported. The first parameter of a sensor's `execution_date_fn` is "
        "passed by position too.",
    .wrong = EXAMPLE("conn"),
    .repaired = EXAMPLE("conn_id"),
    .on_task = on_task,
};

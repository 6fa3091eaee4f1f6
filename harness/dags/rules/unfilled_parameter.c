/* unfilled-parameter: a parameter of a task's function that nothing gives a value. */
#include "dags/lint/reads.h"
#include "dags/python_facts.h"

static void on_undefined(Check *check, const UndefinedUse *use) {
    if (use->cause != UNDEFINED_CONTEXT_KEY || !check->read->is_parameter) {
        return;
    }
    const char *meant = vocabulary_intended(check->vocabulary, NULL, use->name);
    if (use->is_doubtful && !meant) {
        return;
    }
    const char *fix = "pass it as an argument, as in `op_kwargs`, or give it a default";
    if (g_str_equal(check->string->field, "execution_date_fn")) {
        fix = "give it a default, or bind it with `functools.partial`";
    }
    if (check_declares_param(check, use->name)) {
        meant = NULL;
        fix = check_text(check, "it is a param: take `params`, and read `params['%.*s']`",
                         TEXT_ARG(use->name));
    }
    report_undefined(check, use,
                     (Finding){
                         .message = check_text(
                             check, "`%.*s` is neither a key of the context nor passed by the task",
                             TEXT_ARG(use->name)),
                         .fix = check_suggest(check, meant, fix),
                     });
}

static void on_text_use(Check *check, const TextUse *use) {
    if (use->stage != STAGE_CALLING_BACK || !g_str_equal(use->kind, "withheld")) {
        return;
    }
    const char *message =
        check_text(check, "the sensor passes the date by position, and not as `%s`", use->detail);
    check_report(check, (Finding){.range = use->range,
                                  .message = message,
                                  .fix = "take the date as the function's first parameter alone"});
}

const Rule UNFILLED_PARAMETER_RULE = {
    .name = "unfilled-parameter",
    .effect = EFFECT_FAILS,
    .explanation =
        "Airflow fills a function's parameters from the task's arguments, and from the keys of "
        "the context that have the same names. Any other parameter without a default raises "
        "TypeError. A misspelt parameter that has a default silently gets that default. A sensor's "
        "`execution_date_fn` is filled likewise, but gets the date only as its first argument.",
    .wrong = "def load(runid):\n"
             "    return runid\n"
             "with DAG('orders'):\n"
             "    PythonOperator(task_id='load', python_callable=load)\n",
    .repaired = "def load(run_id):\n"
                "    return run_id\n"
                "with DAG('orders'):\n"
                "    PythonOperator(task_id='load', python_callable=load)\n",
    .on_undefined = on_undefined,
    .on_text_use = on_text_use,
};

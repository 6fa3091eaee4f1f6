/* callback-signature: a callback that cannot be called with the context as its one argument. */
#include "dags/lint/check.h"
#include "dags/python_facts.h"

static void on_text_use(Check *check, const TextUse *use) {
    if (use->stage != STAGE_CALLING_BACK ||
        !text_is_one_of(text_of(use->kind), "refused unfilled")) {
        return;
    }
    Finding finding = {
        .range = use->range,
        .message = "Airflow passes the context as one argument, which this callback does not "
                   "take, so it never runs",
        .fix = "give it a first parameter, `context`, without stars",
    };
    if (g_str_equal(use->kind, "unfilled")) {
        finding.message = check_text(
            check, "Airflow passes only the context, and no `%s`, so this callback never runs",
            use->detail);
        finding.fix = check_text(check, "give `%s` a default, or bind it with `functools.partial`",
                                 use->detail);
    }
    check_report(check, finding);
}

#define EXAMPLE(parameter)                                                                         \
    "def alert(" parameter "):\n"                                                                  \
    "    print('load failed')\n"                                                                   \
    "with DAG('orders'):\n"                                                                        \
    "    BashOperator(task_id='load', bash_command='exit 1', on_failure_callback=alert)\n"

const Rule CALLBACK_SIGNATURE_RULE = {
    .name = "callback-signature",
    .effect = EFFECT_SILENT,
    .explanation =
        "A task's function gets the context as keywords, but a callback gets it as one positional "
        "argument. A callback that takes only `**context`, takes nothing, or needs a second "
        "argument raises TypeError. Airflow just logs that, so the alert is never sent.",
    .wrong = EXAMPLE("**context"),
    .repaired = EXAMPLE("context"),
    .on_text_use = on_text_use,
};

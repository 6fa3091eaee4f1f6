/* jinja-in-task-body: Jinja in a task's function, or in what that uses. */
#include "dags/rules/common/tags.h"

static void report(Check *check, Text tag) {
    check_report(
        check,
        (Finding){
            .range = part_range(check, tag),
            .message = check_text(check, "`%.*s` is never rendered: it is in a task's Python code",
                                  TEXT_ARG(tag)),
            .fix = "pass it to the function as an argument, or read the value from the context",
        });
}

static void on_string(Check *check, const DagString *string) {
    if (string->role != ROLE_BODY) {
        return;
    }
    for_each_halved_tag(check, report);
    Text tag = airflow_tag(check, string->text);
    if (tag.length) {
        report(check, tag);
    }
}

const Rule JINJA_IN_TASK_BODY_RULE = {
    .name = "jinja-in-task-body",
    .effect = EFFECT_SILENT,
    .explanation =
        "Airflow renders the arguments of a task's function, but never its code. Jinja in the "
        "function, or in a constant or helper that it uses, stays as it is.",
    .wrong = "with DAG('orders'):\n"
             "    @task\n"
             "    def archive():\n"
             "        print('orders/{{ ds }}.csv')\n"
             "    archive()\n",
    .repaired = "with DAG('orders'):\n"
                "    @task\n"
                "    def archive(ds=None):\n"
                "        print(f'orders/{ds}.csv')\n"
                "    archive()\n",
    .on_string = on_string,
};

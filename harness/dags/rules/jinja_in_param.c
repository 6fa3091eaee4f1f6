/* jinja-in-param: Jinja in the value of a param or a user macro. */
#include "dags/rules/common/tags.h"

static void on_string(Check *check, const DagString *string) {
    if ((string->role != ROLE_PARAM && string->role != ROLE_MACRO) || check->dag->renders_twice) {
        return;
    }
    Text tag = airflow_tag(check, string->text);
    if (tag.length) {
        check_report(check, (Finding){
                                .range = part_range(check, tag),
                                .message = check_text(
                                    check, "`%.*s` is never rendered: it is in the value of a %s",
                                    TEXT_ARG(tag), string->role == ROLE_PARAM ? "param" : "macro"),
                                .fix = "write the Jinja in the template that uses this value",
                            });
    }
}

const Rule JINJA_IN_PARAM_RULE = {
    .name = "jinja-in-param",
    .effect = EFFECT_SILENT,
    .explanation =
        "A template is rendered once. When it prints a param or a macro whose value holds Jinja, "
        "the task gets those braces as they are.",
    .wrong = "with DAG('orders', params={'folder': 'out/{{ ds }}'}):\n"
             "    BashOperator(task_id='load', bash_command='ls {{ params.folder }}')\n",
    .repaired =
        "with DAG('orders', params={'folder': 'out'}):\n"
        "    BashOperator(task_id='load', bash_command='ls {{ params.folder }}/{{ ds }}')\n",
    .on_string = on_string,
};

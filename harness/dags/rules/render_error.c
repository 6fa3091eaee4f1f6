/* render-error: any error in evaluating a template that no other rule explains. */
#include "dags/lint/errors.h"

static void on_render_error(Check *check, const Error *error, Span span) {
    if (is_error_of_missing_date(check, error)) {
        return;
    }
    const char *fix = "correct the expression; `airpact render` shows what its parts give";
    if (error->type == &UnicodeDecodeError) {
        fix = "save the template file as UTF-8";
    }
    report_render_error(check, error, span, fix);
}

const Rule RENDER_ERROR_RULE = {
    .name = "render-error",
    .effect = EFFECT_FAILS,
    .explanation =
        "An expression that raises an exception fails the task before it starts. Common causes "
        "are a wrong argument to a macro, and adding text to a number.",
    .wrong = "with DAG('orders'):\n"
             "    BashOperator(task_id='load',\n"
             "                 bash_command=\"load {{ macros.ds_add(ds, '1') }}\")\n",
    .repaired = "with DAG('orders'):\n"
                "    BashOperator(task_id='load',\n"
                "                 bash_command=\"load {{ macros.ds_add(ds, 1) }}\")\n",
    .on_render_error = on_render_error,
};

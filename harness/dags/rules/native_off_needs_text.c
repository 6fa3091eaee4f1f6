/* native-off-needs-text: a tag that gives no text, where a task turns its DAG's native rendering
 * off. */
#include "dags/lint/check.h"
#include "dags/lint/patterns.h"
#include "jinja/undefined.h"
#include "value/ops.h"

/* Jinja prints an expression of constants as text when it compiles the template. */
static bool reads_a_name(const Node *nodes) {
    for (const Node *node = nodes; node; node = node->next) {
        for (size_t i = 0; i < NODE_PARTS; i++) {
            if (reads_a_name(node->parts[i])) {
                return true;
            }
        }
        if (node->kind == NODE_NAME) {
            return true;
        }
    }
    return false;
}

static void on_node(Check *check, const Step *step, Value value) {
    bool is_turned_off = check->dag->is_native && !check->symbolic.environment.native;
    if (!is_turned_off || !step_is_whole_tag(step)) {
        return;
    }
    bool is_field = check->string->role == ROLE_TEMPLATE && check->string->stage == STAGE_BEFORE;
    if (!is_field || value.kind == VALUE_STR || is_undefined(value) || !reads_a_name(step->node) ||
        matches("^DagRun|State$", value_type_name(value))) {
        return;
    }
    Text source = step_source(step);
    const char *code = check_text(check, "(%.*s) | string", TEXT_ARG(source));
    check_report(check, (Finding){
                            .range = step_range(check, step),
                            .message = check_text(check,
                                                  "`%.*s` is no text, which Airflow cannot print "
                                                  "where a task turns native rendering off",
                                                  TEXT_ARG(source)),
                            .fix = check_text(check, "write `%s`", code),
                            .edits = {span_edit(check, step_span(step), code)},
                        });
}

const Rule NATIVE_OFF_NEEDS_TEXT_RULE = {
    .name = "native-off-needs-text",
    .effect = EFFECT_FAILS,
    .explanation =
        "When a task turns off the native rendering of its DAG, Airflow still compiles its "
        "templates natively, and then joins their parts as text. A tag that gives a number, a date "
        "or a list raises TypeError.",
    .wrong = "with DAG('orders', render_template_as_native_obj=True, params={'rows': 5}):\n"
             "    BashOperator(task_id='load', bash_command='echo {{ params.rows + 1 }}',\n"
             "                 render_template_as_native_obj=False)\n",
    .repaired =
        "with DAG('orders', render_template_as_native_obj=True, params={'rows': 5}):\n"
        "    BashOperator(task_id='load', bash_command='echo {{ (params.rows + 1) | string }}',\n"
        "                 render_template_as_native_obj=False)\n",
    .on_node = on_node,
};

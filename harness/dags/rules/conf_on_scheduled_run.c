/* conf-on-scheduled-run: a conf key in a DAG that has a schedule. */
#include "dags/lint/names/undefined.h"
#include "dags/rules/common/printing.h"

static const char *run_words(const Check *check) {
    return check->run == RUN_SCHEDULED ? "a scheduled run" : "a run that an asset triggers";
}

static void on_undefined(Check *check, const UndefinedUse *use) {
    /* Who chose the lenient Undefined most likely means an absent key to print as nothing. */
    if (use->cause != UNDEFINED_CONF_KEY || use->is_doubtful || use->effect == EFFECT_SILENT) {
        return;
    }
    const char *code = check_text(check, "params['%.*s']", TEXT_ARG(use->name));
    bool is_declared = check_declares_param(check, use->name);
    Finding finding = {
        .message = check_text(check, "`%.*s` is undefined, since %s has an empty conf",
                              TEXT_ARG(use->source), run_words(check)),
        .fix = check_text(check, "%sread `%s`, which a run's conf overrides",
                          is_declared ? "" : "declare it in `params` and ", code),
    };
    if (check->dag->schedule == SCHEDULE_ONCE) {
        finding.fix = check_text(
            check, "`@once` starts a run by itself: use `schedule=None`, or %s", finding.fix);
    }
    bool is_computed = use->node->kind == NODE_ITEM && use->node->operands->kind != NODE_LITERAL;
    if (is_declared && !is_computed && !text_has_byte(use->name, '\'')) {
        finding.edits[0] = span_edit(check, use->span, code);
    }
    report_undefined(check, use, finding);
}

static bool is_get_without_default(const Step *step) {
    const Node *node = step->node;
    return node_calls(node, "get") && node_count(node->operands) == 1 &&
           text_ends_with(node_source(step->template, node->subject), TEXT("dag_run.conf.get"));
}

static void on_node(Check *check, const Step *step, Value value) {
    if (check->run == RUN_MANUAL || !is_get_without_default(step) || !prints_none(step, value)) {
        return;
    }
    check_report(
        check, (Finding){
                   .range = step_range(check, step),
                   .effect = EFFECT_SILENT,
                   .message = check_text(check, "`%.*s` prints `None`, since %s has an empty conf",
                                         TEXT_ARG(step_source(step)), run_words(check)),
                   .fix = "give `get` a default, or declare a param and read that",
               });
}

const Rule CONF_ON_SCHEDULED_RUN_RULE = {
    .name = "conf-on-scheduled-run",
    .effect = EFFECT_FAILS,
    .explanation =
        "Only a run that is started by hand has a conf. On any other, reading a key of "
        "`dag_run.conf` fails the task, and `get` without a default silently prints `None`. Use a "
        "param instead: it has a default, and a run's conf overrides it.",
    .wrong = "with DAG('orders', schedule='@daily', params={'rows': 500}):\n"
             "    BashOperator(task_id='load', bash_command=\"load {{ dag_run.conf['rows'] | int "
             "}}\")\n",
    .repaired =
        "with DAG('orders', schedule='@daily', params={'rows': 500}):\n"
        "    BashOperator(task_id='load', bash_command=\"load {{ params['rows'] | int }}\")\n",
    .on_undefined = on_undefined,
    .on_node = on_node,
};

/* repr-is-not-json: a dict that is printed where JSON is needed. */
#include "dags/lint/xcoms/pulled.h"
#include "dags/rules/common/native.h"
#include "value/containers.h"

/* The fields whose text an operator, or the service behind it, parses as JSON. */
static const struct {
    const char *field, *operators;
} JSON_FIELDS[] = {
    {"conf", "TriggerDagRunOperator"},
    {"payload", "LambdaInvokeFunctionOperator AwsLambdaInvokeFunctionOperator"},
    {"input", "StepFunctionStartExecutionOperator"},
    {"state_machine_input", "StepFunctionStartExecutionOperator"},
};

static bool is_json_field(const Check *check) {
    for (size_t i = 0; i < COUNT_OF(JSON_FIELDS); i++) {
        if (g_str_equal(check->string->field, JSON_FIELDS[i].field) &&
            text_is_one_of(text_of(check->task->operator_name), JSON_FIELDS[i].operators)) {
            return true;
        }
    }
    return is_json_body(check);
}

/* Whether the tag is a value in a JSON object that is written around it: `{"rows": {{ rows }}}`. */
static bool follows_json_key(const Step *step) {
    Text before = text_slice(step->template->source, 0, step->node->start);
    while (before.length && strchr("{- ", before.data[before.length - 1])) {
        before.length--;
    }
    /* A dict for `python -c` is written with the same marks. */
    return text_ends_with(before, TEXT("\":")) && !text_has(before, "python");
}

/* Whether its repr has a string's single quotes. */
static bool is_dict_with_keys(Check *check, const Step *step, Value value) {
    const Pulled *pulled = pulled_of(check, value);
    if (pulled) {
        return pulled->shape && pulled->shape->type == SHAPE_DICT;
    }
    if (value.kind == VALUE_DICT && !text_is(step_source(step), "dag_run.conf")) {
        /* Some loaders of YAML make a Param of a dict with a default. */
        return count_of(value) > 0 && is_absent(dict_find(value, TEXT("default")));
    }
    return text_is(step_source(step), "dag_run.conf");
}

static bool is_printed_as_text(const Check *check, const Step *step) {
    return step_is_whole_tag(step) && check->string->role == ROLE_TEMPLATE &&
           !step->template->environment->native;
}

static void on_node(Check *check, const Step *step, Value value) {
    if (!is_printed_as_text(check, step) || !is_dict_with_keys(check, step, value)) {
        return;
    }
    if (!is_json_field(check) && !follows_json_key(step)) {
        return;
    }
    const char *code =
        check_text(check, node_is_operand(step->node) ? "%.*s | tojson" : "(%.*s) | tojson",
                   TEXT_ARG(step_source(step)));
    check_report(
        check,
        (Finding){
            .range = step_range(check, step),
            .message =
                "this dict prints as Python's repr, with single quotes, where JSON is needed",
            .fix = "add `| tojson`",
            .edits = {span_edit(check, step_span(step), code)},
        });
}

const Rule REPR_IS_NOT_JSON_RULE = {
    .name = "repr-is-not-json",
    .effect = EFFECT_FAILS,
    .explanation =
        "A template prints a dict as Python does, with single quotes, `None` and `True`. That is "
        "not JSON, so whatever parses the text refuses it, such as `TriggerDagRunOperator` or an "
        "HTTP service. The filter `tojson` prints JSON.",
    .wrong = "with DAG('report'):\n"
             "    BashOperator(task_id='load', bash_command='echo done')\n"
             "with DAG('orders'):\n"
             "    @task\n"
             "    def plan():\n"
             "        return {'shop': 'north'}\n"
             "    plan() >> TriggerDagRunOperator(task_id='start', trigger_dag_id='report',\n"
             "                                    conf=\"{{ ti.xcom_pull('plan') }}\")\n",
    .repaired =
        "with DAG('report'):\n"
        "    BashOperator(task_id='load', bash_command='echo done')\n"
        "with DAG('orders'):\n"
        "    @task\n"
        "    def plan():\n"
        "        return {'shop': 'north'}\n"
        "    plan() >> TriggerDagRunOperator(task_id='start', trigger_dag_id='report',\n"
        "                                    conf=\"{{ ti.xcom_pull('plan') | tojson }}\")\n",
    .on_node = on_node,
};

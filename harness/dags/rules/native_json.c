/* native-json: JSON text that native rendering parses back into a dict or a list. */
#include "dags/lint/patterns.h"
#include "dags/rules/common/native.h"

typedef struct {
    bool is_tojson; /* the template is one tag, which ends in that filter */
} Output;

static void on_template(Check *check, const Template *template) {
    *(Output *)check_state(check) = (Output){false};
}

static void on_node(Check *check, const Step *step, Value value) {
    if (check->symbolic.environment.native && !step->outer && step->node->kind == NODE_FILTER &&
        text_is(step->node->name, "tojson")) {
        Output *output = check_state(check);
        output->is_tojson =
            text_matches("(?s)\\A\\s*\\{\\{(?!.*\\{\\{).*\\}\\}\\s*\\z", check->string->text) &&
            !(step->node->subject->kind == NODE_FILTER &&
              text_is(step->node->subject->name, "tojson"));
    }
}

/* Whether the present string is the message or payload of a service that takes only text. */
static bool is_message(const Check *check) {
    return !check->task->has_own_class &&
           matches("^(Lambda|Sns|Sqs|S3CreateObject)", check->task->operator_name) &&
           text_is_one_of(text_of(check->string->field), "data message message_content payload");
}

static bool is_json_text(Text text) {
    g_autoptr(json_t) parsed = json_loadb(text.data, text.length, 0, NULL);
    return parsed && text_has_byte(text, '"');
}

static void on_result(Check *check, Value result) {
    if (!check->symbolic.environment.native) {
        return;
    }
    const Output *output = check_state(check);
    bool is_parsed = result.kind == VALUE_DICT || result.kind == VALUE_LIST;
    bool may_be_parsed = output->is_tojson && value_is_opaque(result) && is_json_body(check);
    if (!may_be_parsed && !(is_parsed && is_json_text(text_before_native(check)))) {
        return;
    }
    Finding finding = {.range = part_range(check, check->string->text), .effect = EFFECT_ADVICE};
    const char *harm = "";
    if (is_json_body(check)) {
        finding.effect = EFFECT_SILENT;
        harm = ", which is then sent as a form";
    } else if (field_needs_text(check) || is_message(check)) {
        finding.effect = EFFECT_FAILS;
        harm = ", and this field takes only text";
    }
    finding.message = check_text(check, "native rendering parses this JSON text back into a %s%s",
                                 result.kind == VALUE_LIST ? "list" : "dict", harm);
    finding.fix = check_text(check, "%squote it once more, as in `{{ value | tojson | tojson }}`",
                             native_off_option(check));
    check_report(check, finding);
}

const Rule NATIVE_JSON_RULE = {
    .name = "native-json",
    .effect = EFFECT_FAILS,
    .explanation =
        "Under `render_template_as_native_obj`, Airflow reads the rendered text as a Python "
        "literal, and most JSON is a valid literal. So what `json.dumps` or `tojson` made becomes "
        "a dict again. An HTTP operator sends that dict as a form. In an environment variable or "
        "a container's argument, it fails the task. In any other field it is only advice, since a "
        "dict may be meant.",
    .wrong = "with DAG('orders', render_template_as_native_obj=True):\n"
             "    BashOperator(task_id='load', bash_command='echo $JOB',\n"
             "                 env={'JOB': json.dumps({'run': '{{ run_id }}'})})\n",
    .repaired = "with DAG('orders', render_template_as_native_obj=True):\n"
                "    BashOperator(task_id='load', bash_command='echo $JOB',\n"
                "                 env={'JOB': \"{{ {'run': run_id} | tojson | tojson }}\"})\n",
    .state_size = sizeof(Output),
    .on_template = on_template,
    .on_node = on_node,
    .on_result = on_result,
};

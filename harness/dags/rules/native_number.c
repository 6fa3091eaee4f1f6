/* native-number: text that native rendering turns into a number. */
#include "dags/lint/check.h"
#include "value/ops.h"

typedef struct {
    bool prints_other_than_text; /* so a number that comes out is what the template gave */
} Output;

static void on_template(Check *check, const Template *template) {
    *(Output *)check_state(check) = (Output){false};
}

static void on_node(Check *check, const Step *step, Value value) {
    if (!step->outer && step->statement->kind == NODE_PRINT && value.kind != VALUE_STR) {
        Output *output = check_state(check);
        output->prints_other_than_text = true;
    }
}

/* `literal()` would keep Jinja from being rendered, and `tojson` must quote the whole text. */
static const char *native_fix(Check *check) {
    Text text = check->string->text;
    if (!memchr(text.data, '{', text.length) && !task_file_extension(check->task, text)) {
        return "wrap the text in `literal()`; if a number is meant, write one";
    }
    return "make all of the text one expression, as in `{{ (a ~ b) | tojson }}`; if a number is "
           "meant, add `| int` or `| float`";
}

static void on_result(Check *check, Value result) {
    const Output *output = check_state(check);
    bool is_number =
        result.kind == VALUE_INT || result.kind == VALUE_BIGINT || result.kind == VALUE_FLOAT;
    if (!is_number || output->prints_other_than_text) {
        return;
    }
    Value number = value_repr(check->vm, result);
    check_report(check, (Finding){
                            .range = part_range(check, check->string->text),
                            .message = check_text(
                                check, "native rendering turns this text into the number %.*s",
                                TEXT_ARG(value_text(number))),
                            .fix = native_fix(check),
                        });
}

const Rule NATIVE_NUMBER_RULE = {
    .name = "native-number",
    .effect = EFFECT_SILENT,
    .explanation =
        "Under `render_template_as_native_obj`, Airflow reads the rendered text as a Python "
        "literal. The version `2.10` becomes the number 2.1, and `ds_nodash` becomes an integer.",
    .wrong = "with DAG('orders', render_template_as_native_obj=True):\n"
             "    PythonOperator(task_id='publish', python_callable=print,\n"
             "                   op_args=['{{ ds_nodash }}'])\n",
    .repaired = "with DAG('orders', render_template_as_native_obj=True):\n"
                "    PythonOperator(task_id='publish', python_callable=print,\n"
                "                   op_args=['{{ ds_nodash | tojson }}'])\n",
    .state_size = sizeof(Output),
    .on_template = on_template,
    .on_node = on_node,
    .on_result = on_result,
};

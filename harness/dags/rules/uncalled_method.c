/* uncalled-method: a method that is printed, not called. */
#include "dags/lint/names/names.h"
#include "jinja/macro.h"
#include "jinja/undefined.h"
#include "value/containers.h"
#include "value/ops.h"

static bool is_method(Value value) {
    return value_is_callable(value) && !is_undefined(value) && !is_macro(value) &&
           !value.object->type->is_proxy;
}

/* Whether a key of that name is meant. Of params and conf it is, even if it is not known here. */
static bool hides_key(Check *check, Value object, Text name) {
    return !is_absent(dict_find(object, name)) ||
           (object.kind == VALUE_DICT && check_owner_name(check, object));
}

static void on_node(Check *check, const Step *step, Value value) {
    if (step->node->kind != NODE_ATTRIBUTE || step->count == 0 ||
        step->template->environment->native) {
        return;
    }
    Text name = step->node->name;
    if (!step_is_printed(step, "string") ||
        !(is_method(value) || is_method_of_connection(check, step->operands[0].value, name))) {
        return;
    }
    Text source = step_source(step);
    Finding finding = {
        .range = step_range(check, step),
        .message = check_text(check, "`%.*s` is a method, and prints as `<... method %.*s ...>`",
                              TEXT_ARG(source), TEXT_ARG(name)),
    };
    if (hides_key(check, step->operands[0].value, name)) {
        Text owner = node_source(step->template, step->node->subject);
        const char *code = check_text(check, "%.*s['%.*s']", TEXT_ARG(owner), TEXT_ARG(name));
        finding.fix = check_text(check, "write `%s`", code);
        finding.edits[0] = span_edit(check, step_span(step), code);
    } else {
        finding.fix = check_text(check, "call it, with any arguments that it needs: `%.*s()`",
                                 TEXT_ARG(source));
    }
    check_report(check, finding);
    check_make_opaque(check, source);
}

const Rule UNCALLED_METHOD_RULE = {
    .name = "uncalled-method",
    .effect = EFFECT_SILENT,
    .explanation =
        "Without parentheses, a method prints as `<bound method ...>`. The same happens to a key "
        "such as `params.items`, since Jinja finds the dict's method before the key.",
    .wrong = "with DAG('orders'):\n"
             "    BashOperator(task_id='load',\n"
             "                 bash_command='stamp {{ logical_date.isoformat }}')\n",
    .repaired = "with DAG('orders'):\n"
                "    BashOperator(task_id='load',\n"
                "                 bash_command='stamp {{ logical_date.isoformat() }}')\n",
    .on_node = on_node,
};

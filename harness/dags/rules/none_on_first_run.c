/* none-on-first-run: a key about the previous successful run, used as if there always were one. */
#include "dags/lint/replay.h"
#include "dags/rules/common/printing.h"
#include "dags/rules/common/shell.h"
#include "value/ops.h"

typedef struct {
    Observer observer;
    Check *check;
    /* The latest read of a key, its statement, and the variable that it was set to. */
    Span span;
    Text key;
    const Node *statement;
    Text variable;
    bool is_in_use; /* the statement being evaluated has read the key or that variable */
    bool is_proxy;
    bool is_tested; /* in a way that never holds for a proxy, which is another rule's finding */
} FirstRun;

static bool reads_previous_run(const Step *step) {
    Text name = step->node->name;
    return step->node->kind == NODE_NAME && text_starts_with(name, TEXT("prev_")) &&
           text_ends_with(name, TEXT("_success"));
}

static void on_node(Check *check, const Step *step, Value value) {
    if (reads_previous_run(step) && value.kind == VALUE_OBJECT &&
        vocabulary_has(check->vocabulary, NULL, step->node->name)) {
        suspect(check);
    }
}

static void report(FirstRun *first, Effect effect, const char *outcome) {
    Check *check = first->check;
    if (first->is_tested) {
        return;
    }
    check_report(check,
                 (Finding){
                     .range = span_range(check, first->span),
                     .effect = effect,
                     .message = check_text(check, "`%.*s` is None until a run has succeeded, so %s",
                                           TEXT_ARG(first->key), outcome),
                     .fix = check_text(check,
                                       "say what the first run should use, as in `(%.*s or "
                                       "macros.datetime(1970, 1, 1))`",
                                       TEXT_ARG(first->key)),
                 });
}

/* Whether the word may do no harm: it is only shown, or Python code gets it whole and can test it.
 */
static bool may_be_harmless(const Check *check, const Step *step) {
    return (step_is_in_only_tag(step) && check->task->runs_python) || is_only_shown(check, step);
}

static void note_read(FirstRun *first, const Step *step, Value value) {
    if (step->statement != first->statement) {
        first->statement = step->statement;
        first->is_in_use = false;
    }
    const Node *node = step->node;
    if (reads_previous_run(step)) {
        first->span = step_span(step);
        first->key = node->name;
        first->is_in_use = true;
        first->is_proxy = value.kind == VALUE_OBJECT && value.object->type->is_proxy;
        if (!step->outer && step->statement->kind == NODE_SET) {
            first->variable = step->statement->target->name;
        }
    } else if (node->kind == NODE_NAME && text_equal(node->name, first->variable)) {
        first->is_in_use = true;
    }
    bool tests_none = node->kind == NODE_TEST && text_is(node->name, "none");
    first->is_tested |=
        first->is_in_use && first->is_proxy && (tests_none || lets_none_through(node));
    /* What the template chose in its place is the template's own affair. */
    if (node->kind == NODE_OR || node->kind == NODE_CONDITIONAL) {
        first->is_in_use &= value.kind == VALUE_OBJECT && value.object->type->is_proxy;
    }
}

static Value review(Vm *vm, Observer *observer, const Step *step, Value value) {
    FirstRun *first = (FirstRun *)observer;
    note_read(first, step, value);
    bool is_empty = is_none(value) || (value.kind == VALUE_OBJECT && value.object->type->is_proxy);
    if (!first->is_in_use || !is_empty || step->is_doubtful || stays_a_value(step)) {
        return value;
    }
    /* A query or a script that spells the word out is prepared for it. */
    if (!step_is_printed(step, "string trim") || text_has(step->template->source, "None")) {
        return value;
    }
    report(first, may_be_harmless(first->check, step) ? EFFECT_ADVICE : EFFECT_OF_RULE,
           "the first run prints the word `None` here");
    return value;
}

static void on_fault(Vm *vm, Observer *observer, const Fault *fault) {
    FirstRun *first = (FirstRun *)observer;
    const Node *statement = first->statement;
    bool is_of_name = fault->origin && fault->origin->node->kind == NODE_NAME;
    bool raises = fault->error && !fault->is_doubtful && !error_is_refusal(fault->error);
    if (!first->is_in_use || !raises || is_of_name) {
        return;
    }
    if (statement->start <= fault->span.offset && fault->span.offset < statement->end) {
        report(first, EFFECT_FAILS, "this raises on the first run, and no run ever succeeds");
    }
}

static void on_string(Check *check, const DagString *string) {
    if (!is_suspect(check)) {
        return;
    }
    RunKind run = usual_run(check);
    TaskRun sample = sample_task_run(check, run);
    sample.run.previous_success = (PreviousRun){NO_DATE, NO_DATE, NO_DATE, NO_DATE};
    FirstRun first = {{review, on_fault}, check};
    replay(check, sample, run == RUN_MANUAL ? FACT_CONF : FACT_NONE, &first.observer);
}

const Rule NONE_ON_FIRST_RUN_RULE = {
    .name = "none-on-first-run",
    .effect = EFFECT_SILENT,
    .explanation =
        "The `prev_*_success` keys are None until a run of the DAG has succeeded. Printed, they "
        "give the word `None`, which a query compares as text or rejects. Calling a method on one "
        "fails the first run. Since no run then succeeds, every later run fails too.",
    .wrong = "with DAG('orders', schedule='@daily'):\n"
             "    BashOperator(task_id='load',\n"
             "                 bash_command='load \"{{ prev_end_date_success }}\"')\n",
    .repaired = "with DAG('orders', schedule='@daily'):\n"
                "    BashOperator(\n"
                "        task_id='load',\n"
                "        bash_command='load \"{{ prev_end_date_success or macros.datetime(1970, 1, "
                "1) }}\"')\n",
    .state_size = sizeof(Suspect),
    .on_node = on_node,
    .on_string = on_string,
};

/* Each evaluation has a scenario of its own, and shows every expression to the rules. */
#include "dags/lint/evaluation.h"

#include "dags/lint/errors.h"
#include "dags/lint/names/audit.h"
#include "dags/lint/names/names.h"
#include "dags/lint/notifiers.h"
#include "dags/lint/replay.h"
#include "dags/lint/samples.h"
#include "dags/lint/xcoms/pulled.h"
#include "dags/lint/xcoms/pulls.h"

static bool is_branch(const Step *step) {
    NodeKind kind = step->node->kind;
    return kind == NODE_AND || kind == NODE_OR || kind == NODE_CONDITIONAL ||
           step->statement->kind == NODE_IF || step->statement->kind == NODE_FOR;
}

/* Shows an expression to the rules, and gives the value that evaluation goes on with. */
static Value observe_step(Vm *vm, Observer *observer, const Step *step, Value value) {
    Check *check = (Check *)observer;
    check->has_branches |= is_branch(step);
    if (step->template->name.length && !step->outer &&
        !g_ptr_array_find(check->included, step->template, NULL)) {
        g_ptr_array_add(check->included, (Template *)step->template);
    }
    if (check->is_any_run && step->node->kind == NODE_COMPARE && step->node->operands->op < OP_IN) {
        return opaque_new(vm, step_source(step));
    }
    /* A callback runs outside the order of the tasks, and may pull from its own. */
    if (check->notifier) {
        value = value_in_callback(check, step, value);
    } else {
        observe_pull(check, step, value);
    }
    value = value_with_known_names(check, step, value);
    check->node_value = value_like_sample(check, step, value);
    if (is_failed(check->node_value)) {
        return FAILED;
    }
    check->lacks_date |= is_missing_run_date(check, step, check->node_value);
    if (check->read) {
        return check->node_value; /* Python does not print it */
    }
    /* A rule may run out of memory for its opaque value, and then no other can go on. */
    for (size_t i = 0; i < check->node_rule_count && !is_failed(check->node_value); i++) {
        check->rule = check->node_rules[i];
        RULES[check->rule]->on_node(check, step, check->node_value);
    }
    return check->node_value;
}

static TaskRun present_run(Check *check) {
    TaskRun run = sample_task_run(check, check->run);
    /* Whoever starts a run by hand may give any param a value, and must if its default is empty. */
    if (check->run == RUN_MANUAL) {
        run.open_params = check->is_any_run ? OPEN_DAG_PARAMS : OPEN_EMPTY_PARAMS;
    }
    if (check->is_dateless_child) {
        run_drop_dates(&run.run);
    }
    return run;
}

static Facts unknown_facts(const Check *check) {
    Facts facts = FACT_NONE;
    if (check->run == RUN_MANUAL) {
        facts |= FACT_CONF;
    }
    if (check->is_any_run) {
        facts |= FACT_RUN_ID | FACT_PREVIOUS_RUN;
    }
    if (check->dag->params.is_open || check->task->params.is_open) {
        facts |= FACT_PARAMS;
    }
    return facts;
}

static void omit_for_error(Check *check) {
    Error error = vm_take_error(check->vm);
    omit_given_up(check, &error, dag_string_locate(check->string, 0, check->task->location));
}

/* Forgets what the last evaluation has met. */
static void start_evaluation(Check *check, RunKind run, bool is_any_run) {
    check->run = run;
    check->is_any_run = is_any_run;
    check->lacks_date = false;
    check->has_branches = false;
    check->existing = NULL;
    g_ptr_array_set_size(check->included, 0);
    g_hash_table_remove_all(check->pulled);
    g_hash_table_remove_all(check->samples);
    check->symbolic =
        (SymbolicContext){check->dag, check->vocabulary->release, check->options->declared.names,
                          unknown_facts(check), check->files_read};
}

bool check_under(Check *check, RunKind run, bool is_any_run) {
    Vm *vm = check->vm;
    start_evaluation(check, run, is_any_run);
    TaskRun task_run = present_run(check);
    if (!symbolic_context_of_run(vm, &check->symbolic, &task_run)) {
        omit_for_error(check);
        return false;
    }
    const Template *template = symbolic_compile(vm, &check->symbolic, check->task, check->string);
    if (!template) {
        Error error = vm_take_error(vm);
        observe_compile_error(check, &error);
        return false;
    }
    if (check->read) {
        return !is_failed(
            walk_template(vm, &check->symbolic.environment, template, &check->observer));
    }
    CALL_RULES(check, on_template, template);
    Value result = walk_template(vm, &check->symbolic.environment, template, &check->observer);
    if (is_failed(result)) {
        omit_for_error(check);
        return false;
    }
    CALL_RULES(check, on_result, result);
    audit_names(check, template);
    return true;
}

bool check_each_run(Check *check) {
    const Release *release = check->vocabulary->release;
    bool is_scheduled = dag_has_runs(check->dag, RUN_SCHEDULED, release);
    if (check->dag->dateless_parent && !release->always_has_logical_date) {
        check->is_dateless_child = true;
        bool is_evaluated = check_under(check, RUN_MANUAL, false);
        check->is_dateless_child = false;
        if (!is_evaluated) {
            return false;
        }
    }
    for (RunKind run = RUN_SCHEDULED; run <= RUN_MANUAL; run++) {
        /* Without a branch, a manual run can show nothing that a scheduled one did not. */
        if (run == RUN_MANUAL && is_scheduled && !check->has_branches) {
            return true;
        }
        if (dag_has_runs(check->dag, run, release) && !check_under(check, run, false)) {
            return false;
        }
    }
    if (check->has_branches) {
        return check_under(check, RUN_MANUAL, true);
    }
    return true;
}

void evaluation_prepare(Check *check) {
    check->observer = (Observer){observe_step, observe_fault};
    /* on_node runs for every expression, so the rules that have it are picked out beforehand. */
    check->node_rule_count = 0;
    for (RuleId rule = 0; rule < RULE_COUNT; rule++) {
        if (RULES[rule]->on_node) {
            check->node_rules[check->node_rule_count++] = rule;
        }
    }
}

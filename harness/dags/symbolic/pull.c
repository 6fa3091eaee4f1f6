/* Reads xcom_pull(task_ids, dag_id, key, include_prior_dates, *, run_id, ...). */
#include "dags/symbolic/pull.h"

static Value argument(const Step *step, size_t position, const char *name) {
    return step_operand(step, argument_node(step->node, position, name));
}

bool pull_read(const Step *step, Pull *pull) {
    if (!node_calls(step->node, "xcom_pull") || value_is_opaque(step->operands[0].value)) {
        return false;
    }
    for (const Node *node = step->node->operands; node; node = node->next) {
        if (node->kind == NODE_SPREAD || node->kind == NODE_SPREAD_NAMED) {
            return false;
        }
    }
    Value prior = argument(step, 3, "include_prior_dates");
    *pull =
        (Pull){argument(step, 0, "task_ids"), argument(step, 1, "dag_id"), argument(step, 2, "key"),
               is_given(argument(step, SIZE_MAX, "run_id")) ||
                   (is_given(prior) && (prior.kind != VALUE_BOOL || prior.integer))};
    return true;
}

/* Questions that observers ask of a step. */
#include "dags/symbolic/step.h"

Value step_operand(const Step *step, const Node *node) {
    for (size_t i = 0; i < step->count; i++) {
        if (step->operands[i].node == node) {
            return step->operands[i].value;
        }
    }
    return ABSENT;
}

Text step_member(const Step *step) {
    if (step->node->kind == NODE_ATTRIBUTE) {
        return step->node->name;
    }
    Value key = step->node->kind == NODE_ITEM ? step_operand(step, step->node->operands) : ABSENT;
    return key.kind == VALUE_STR ? value_text(key) : TEXT("");
}

const Node *argument_node(const Node *call, size_t position, const char *name) {
    size_t index = 0;
    for (const Node *argument = call->operands; argument; argument = argument->next) {
        if (argument->kind == NODE_KEYWORD) {
            if (text_is(argument->name, name)) {
                return argument->subject;
            }
        } else if (index++ == position) {
            return argument;
        }
    }
    return NULL;
}

bool step_is_printed(const Step *step, const char *filters) {
    for (; step->outer; step = step->outer) {
        const Node *outer = step->outer->node;
        bool is_listed_filter = outer->kind == NODE_FILTER && outer->subject == step->node &&
                                text_is_one_of(outer->name, filters);
        if (outer->kind != NODE_CONCAT && !is_listed_filter) {
            return false;
        }
    }
    return step->statement->kind == NODE_PRINT;
}

bool step_varies(const Step *step) {
    const Node *node = step->node;
    Text source = node_source(step->template, node);
    return (node->kind == NODE_FILTER && text_is(node->name, "random")) ||
           node_calls(node, "now utcnow today random uuid1 uuid4 time_ns") ||
           text_is(source, "macros.time.time()");
}

/* Each opaque value has bytes of its own until the engine is reset, and those identify it. */
#include "dags/lint/xcoms/pulled.h"

#include "dags/lint/xcoms/pulls.h"
#include "value/containers.h"

GHashTable *pulled_new(void) {
    return g_hash_table_new_full(NULL, NULL, NULL, g_free);
}

const Pulled *pulled_of(const Check *check, Value value) {
    return value.kind == VALUE_STR ? g_hash_table_lookup(check->pulled, value.bytes) : NULL;
}

Text step_key(const Step *step) {
    Text key = step_member(step);
    bool is_method =
        step->node->kind == NODE_ATTRIBUTE &&
        text_is_one_of(key, "get items keys values copy pop popitem setdefault update");
    return is_method || text_is_opaque(key) ? TEXT("") : key;
}

bool step_is_iterated(const Step *step) {
    if (!step->outer) {
        return step->statement->kind == NODE_FOR && step->statement->subject == step->node;
    }
    const Node *outer = step->outer->node;
    if (outer->subject != step->node) {
        return node_calls(outer, "join");
    }
    if (outer->kind == NODE_ITEM) {
        return outer->operands->constant.kind != VALUE_STR;
    }
    return outer->kind == NODE_FILTER &&
           text_is_one_of(outer->name, "batch count first join last length list map max min reject "
                                       "rejectattr reverse select selectattr sort sum unique");
}

static bool is_sequence_given(Value value) {
    return value.kind == VALUE_LIST || value.kind == VALUE_TUPLE;
}

static Several several_of(const Check *check, const Pull *pull, const Task *producer) {
    if (is_sequence_given(pull->task_ids) || is_sequence_given(pull->map_indexes)) {
        return SEVERAL_LISTED;
    }
    if (!producer || is_given(pull->map_indexes)) {
        return SEVERAL_NO;
    }
    if (producer->mapped_group && !producer->is_mapped &&
        g_strcmp0(producer->mapped_group, check->task->mapped_group) == 0) {
        return SEVERAL_SIBLINGS;
    }
    return producer->is_mapped || producer->mapped_group ? SEVERAL_INSTANCES : SEVERAL_NO;
}

static Pulled from_pull(const Check *check, const Step *step, const Pull *pull) {
    Pulled pulled = {.call = step_span(step)};
    Value id = pull->task_ids;
    if (is_sequence_given(id) && count_of(id) == 1) {
        id = id.list->items[0];
    }
    if (id.kind == VALUE_STR && is_of_own_run(check, pull)) {
        pulled.producer = task_with_id(check, value_text(id));
    }
    if (pulled.producer) {
        pulled.shape = shape_entry(&pulled.producer->pushes.xcoms, pull_key(pull));
    }
    const Node *ids = argument_node(step->node, 0, "task_ids");
    if (ids && ids->kind == NODE_LITERAL) {
        pulled.id = node_span(step->template, ids);
    }
    pulled.several = several_of(check, pull, pulled.producer);
    return pulled;
}

/* Makes `pulled` the part of itself that the step takes. False if the step takes none. */
static bool take_part(Pulled *pulled, const Step *step) {
    const Node *node = step->node;
    if (pulled->several == SEVERAL_NO) {
        pulled->shape = shape_entry(pulled->shape, step_key(step));
        return pulled->shape != NULL;
    }
    pulled->several = SEVERAL_NO;
    return (node->kind == NODE_ITEM && node->operands->constant.kind == VALUE_INT) ||
           (node->kind == NODE_FILTER && text_is_one_of(node->name, "first last"));
}

void observe_pulled(Check *check, const Step *step, const Pull *pull, Value value) {
    const Pulled *whole = step->count ? pulled_of(check, step->operands[0].value) : NULL;
    if ((!pull && !whole) || !value_is_opaque(value) || pulled_of(check, value)) {
        return;
    }
    Pulled pulled = pull ? from_pull(check, step, pull) : *whole;
    if (pull || take_part(&pulled, step)) {
        g_hash_table_insert(check->pulled, (void *)value.bytes, g_memdup2(&pulled, sizeof pulled));
    }
}

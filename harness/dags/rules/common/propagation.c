/* Text passes through whatever is not known to stop it, but for Airflow's own functions. */
#include "dags/rules/common/propagation.h"

#include "dags/lint/patterns.h"
#include "dags/rules/common/pushed.h"
#include "value/number.h"

/* What they give is a number, a date or a truth, or has only characters that mean nothing. */
#define SAFE_FILTERS                                                                               \
    "abs count ds ds_nodash filesizeformat float int length round sum ts ts_nodash "               \
    "ts_nodash_with_tz urlencode wordcount"
#define SAFE_METHODS TESTING_METHODS " count date endswith find index isoformat startswith strftime"

Text key_read_by(const Step *step) {
    const Node *node = step->node;
    if (node->kind == NODE_ATTRIBUTE) {
        return node->name;
    }
    Value key = node->operands ? step_operand(step, node->operands) : ABSENT;
    return key.kind == VALUE_STR && !value_is_opaque(key) ? value_text(key) : TEXT("");
}

/* A filter or a macro of the DAG's own. Its name is all that tells what it does. */
static Propagation propagation_of_own(Text name) {
    if (text_matches("sh\\w*\\.?quote", name)) {
        return QUOTES;
    }
    return text_has(name, "quote") ? STOPS : MAY_STOP; /* which may be urllib's */
}

/* For `%` and `format`: a pattern whose fields all take numbers refuses text. */
static Propagation propagation_of_pattern(const Step *step) {
    Text code = node_source(step->template, step->node->subject);
    bool takes_text = text_matches("^[^'\"]|%[^a-zA-Z%]*[sra]|%\\(|\\{[^:}]*(:[^dfx}]*)?\\}", code);
    return takes_text ? PASSES : STOPS;
}

static Propagation propagation_of_replace(const Step *step) {
    Value old = step_operand(step, step->node->operands);
    Text text = old.kind == VALUE_STR ? value_text(old) : TEXT("");
    return text_is(text, "'") ? DROPS_QUOTES : PASSES;
}

static Propagation propagation_of_filter(const Check *check, const Step *step) {
    Text name = step->node->name;
    if (text_is(name, "map")) {
        name = key_read_by(step);
    }
    if (text_is_one_of(name, SAFE_FILTERS) ||
        (text_is(name, "select") && text_is_one_of(key_read_by(step), "in number integer"))) {
        return STOPS;
    }
    if (text_is(step->node->name, "format")) {
        return propagation_of_pattern(step);
    }
    if (text_is_one_of(name, "tojson e escape forceescape")) {
        return DROPS_QUOTES;
    }
    if (text_is(name, "replace")) {
        return propagation_of_replace(step);
    }
    const Names *own = &check->dag->filters;
    bool is_own = (name.length && json_object_getn(own->known, name.data, name.length)) ||
                  symbolic_allows(&check->symbolic, name) ||
                  (own->is_open && text_has(name, "quote"));
    return is_own ? propagation_of_own(name) : PASSES;
}

static Propagation propagation_of_call(const Step *step) {
    const Node *node = step->node;
    Value callee = step->operands[0].value;
    Text marks = callee.kind == VALUE_STR ? value_text(callee) : TEXT("");
    size_t number;
    if (node_calls(node, SAFE_METHODS)) {
        return STOPS;
    }
    if (node_calls(node, "replace")) {
        return propagation_of_replace(step);
    }
    if (node_calls(node, "format")) {
        return propagation_of_pattern(step);
    }
    if (mark_next(&marks, &number) || node_calls(node, "get join dumps loads")) {
        return PASSES;
    }
    /* Airflow's own functions parse their arguments, or take them for keys. */
    if (!value_is_opaque(callee) || node_calls(node, "xcom_pull")) {
        return STOPS;
    }
    return propagation_of_own(node_source(step->template, node->subject));
}

Propagation propagation_of(const Check *check, const Step *step) {
    const Node *node = step->node;
    switch (node->kind) {
    case NODE_FILTER:
        return propagation_of_filter(check, step);
    case NODE_CALL:
        return step->count > 0 ? propagation_of_call(step) : STOPS;
    case NODE_BINARY:
        if (node->op == OP_ADD && step->count == 2) {
            bool is_sum = is_number(step->operands[0].value) || is_number(step->operands[1].value);
            return is_sum ? STOPS : PASSES;
        }
        if (node->op == OP_MOD) {
            return propagation_of_pattern(step);
        }
        return node->op == OP_MUL ? PASSES : STOPS;
    case NODE_COMPARE:
    case NODE_TEST:
    case NODE_NOT:
    case NODE_UNARY:
        return STOPS;
    default:
        return PASSES;
    }
}

/* Whether the operand only chooses what the step gives: a condition, or a key. */
static bool only_chooses(const Node *node, const Node *operand) {
    if (node->kind == NODE_CONDITIONAL || node->kind == NODE_AND) {
        return operand == node->subject;
    }
    return (node->kind == NODE_ITEM || node_calls(node, "get")) && operand == node->operands;
}

/* Whether the node takes one item of a list, or one character of a text. */
static bool picks_one(const Node *node) {
    if (node->kind == NODE_ITEM) {
        return node->operands && node->operands->kind != NODE_SLICE;
    }
    return node->kind == NODE_FILTER && text_is_one_of(node->name, "first last");
}

static bool is_dict_method(const Node *node) {
    return node->kind == NODE_ATTRIBUTE && text_is_one_of(node->name, "get items keys values copy");
}

static bool reads_key(const Node *node) {
    return node->kind == NODE_ITEM || node_calls(node, "get") ||
           (node->kind == NODE_ATTRIBUTE && !is_dict_method(node));
}

/* Whether the node gives what is as good as its subject. */
static bool keeps_value(const Node *node) {
    if (node->kind == NODE_FILTER) {
        return text_is_one_of(node->name, "d default list lower string trim upper");
    }
    const Node *named = node->kind == NODE_CALL ? node->subject : node;
    return node->kind == NODE_OR || text_is_one_of(named->name, "lower strip upper");
}

bool take_pulled_key(Check *check, Text key, Taint *taint) {
    if (!keys_allow(&taint->keys, key)) {
        return false;
    }
    if (taint->keys.length) {
        return keys_step(&taint->keys, key);
    }
    taint->is_changed = !taint->is_whole;
    if (taint->is_whole) { /* it stays placed in the task that reads it from the context */
        taint->code =
            text_of(check_text(check, "%.*s['%.*s']", TEXT_ARG(taint->code), TEXT_ARG(key)));
        taint->key = key;
        taint->is_whole = false;
    }
    return true;
}

/* Follows the step into a pulled dict or list. False if it takes another key. */
static bool step_into_keys(Check *check, const Step *step, Text key, Taint *taint) {
    const Node *node = step->node;
    bool is_filter = node->kind == NODE_FILTER;
    if (is_filter && text_is(node->name, "map")) {
        Value attribute = step_operand(step, argument_node(node, SIZE_MAX, "attribute"));
        key = attribute.kind == VALUE_STR ? value_text(attribute) : key;
    }
    if (key.length || (is_filter && text_is_one_of(node->name, "join list"))) {
        keys_step(&taint->keys, TEXT(ONE_OF_SEVERAL));
    }
    return !key.length || take_pulled_key(check, key, taint);
}

/* Makes the taint what the step takes from its subject. False if it takes some other part. */
static bool take_from_subject(Check *check, const Step *step, Value subject, Taint *taint) {
    const Node *node = step->node;
    Text key = reads_key(node) ? key_read_by(step) : TEXT("");
    if (taint->keys.length || (taint->producer && taint->is_whole && key.length)) {
        return step_into_keys(check, step, key, taint);
    }
    if (taint->is_whole && reads_key(node) && !taint->producer) {
        *taint = (Taint){taint->source, step_span(step), step_source(step), key};
    } else if (!keeps_value(node)) {
        taint->is_item |=
            picks_one(node) && !key.length && !taint->is_changed && subject.kind == VALUE_STR;
        taint->is_changed = true;
    }
    return true;
}

bool pass_taint(Check *check, const Step *step, const Operand *operand, Propagation propagation,
                Taint *taint) {
    if (only_chooses(step->node, operand->node)) {
        return false;
    }
    if (operand->node != step->node->subject) {
        taint->is_changed = true;
    } else if (!take_from_subject(check, step, operand->value, taint)) {
        return false;
    }
    taint->is_treated |= propagation == MAY_STOP;
    taint->is_quoted |= propagation == QUOTES;
    taint->lacks_single_quote |= propagation == DROPS_QUOTES;
    return true;
}

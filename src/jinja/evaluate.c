/* Evaluates expressions, operands from left to right. */
#include "jinja/evaluate.h"

#include <math.h>

#include "jinja/errors.h"
#include "jinja/interceptor.h"
#include "jinja/sandbox.h"
#include "jinja/undefined.h"
#include "value/containers.h"
#include "value/markup.h"
#include "value/ops.h"
#include "value/str.h"

static Value fresh_constant(Vm *vm, Value constant);

static Value fresh_sequence(Vm *vm, Value constant) {
    Value copy = constant.kind == VALUE_LIST
                     ? list_of(vm, constant.list->items, constant.list->length)
                     : tuple_of(vm, constant.list->items, constant.list->length);
    for (size_t i = 0; !is_failed(copy) && i < copy.list->length; i++) {
        copy.list->items[i] = fresh_constant(vm, copy.list->items[i]);
        copy = is_failed(copy.list->items[i]) ? FAILED : copy;
    }
    return copy;
}

static Value fresh_dict(Vm *vm, Value constant) {
    Value copy = dict_new(vm);
    for (size_t i = 0; i < constant.dict->length; i++) {
        const DictEntry *entry = &constant.dict->entries[i];
        if (!dict_set(vm, copy, fresh_constant(vm, entry->key), fresh_constant(vm, entry->value))) {
            return FAILED;
        }
    }
    return copy;
}

/* What Python gets by running the repr of a constant, as Jinja has it do. */
static Value fresh_constant(Vm *vm, Value constant) {
    if (constant.kind == VALUE_FLOAT && !isfinite(constant.real)) {
        return raise_error(vm, &NameError, "name '%s' is not defined",
                           isnan(constant.real) ? "nan" : "inf");
    }
    if (constant.kind < VALUE_LIST) {
        return constant;
    }
    if (!vm_enter(vm)) {
        return FAILED;
    }
    Value copy =
        constant.kind == VALUE_DICT ? fresh_dict(vm, constant) : fresh_sequence(vm, constant);
    vm_leave(vm);
    return copy;
}

static Value evaluate_list(Vm *vm, Frame *frame, const Node *nodes) {
    Value list = list_new(vm);
    for (const Node *node = nodes; node; node = node->next) {
        if (!list_append(vm, list, evaluate(vm, frame, node))) {
            return FAILED;
        }
    }
    return list;
}

static Value evaluate_dict(Vm *vm, Frame *frame, const Node *node) {
    Value items = evaluate_list(vm, frame, node->operands);
    Value dict = is_failed(items) ? FAILED : dict_new(vm);
    for (size_t i = 0; !is_failed(dict) && i < items.list->length; i += 2) {
        dict = dict_set(vm, dict, items.list->items[i], items.list->items[i + 1]) ? dict : FAILED;
    }
    return dict;
}

/* A slice goes round the sandbox, so its errors are Python's own. Only folding softens them. */
static Value evaluate_slice(Vm *vm, Frame *frame, Value subject, const Node *slice) {
    Value bounds[3];
    const Node *bound = slice->operands;
    for (size_t i = 0; i < COUNT_OF(bounds); i++, bound = bound->next) {
        bounds[i] = evaluate(vm, frame, bound);
        if (is_failed(bounds[i])) {
            return FAILED;
        }
    }
    if (is_undefined(subject)) {
        return undefined_fail(vm, subject);
    }
    Value result = value_slice(vm, subject, bounds[0], bounds[1], bounds[2]);
    if (frame->activation->is_folding && (vm_catch(vm, &TypeError) || vm_catch(vm, &LookupError))) {
        return undefined_hint(vm, frame_environment(frame), TEXT("this value cannot be sliced"));
    }
    return origin_blend(frame_environment(frame)->origins, result, subject, &(Arguments){NULL});
}

static Value evaluate_item(Vm *vm, Frame *frame, const Node *node, Value subject) {
    if (node->operands->kind == NODE_SLICE) {
        return evaluate_slice(vm, frame, subject, node->operands);
    }
    Value key = evaluate(vm, frame, node->operands);
    return sandbox_getitem(vm, frame_environment(frame), subject, key);
}

static Value evaluate_binary(Vm *vm, Frame *frame, const Node *node, Value left) {
    Value right = evaluate(vm, frame, node->operands);
    if (node_has(node, FLAG_NEGATED_POWER)) {
        Value base = value_unary(vm, OP_NEG, left);
        return value_unary(vm, OP_NEG, value_binary(vm, OP_POW, base, right));
    }
    Origins *origins = frame_environment(frame)->origins;
    return origins ? origin_operate(origins, node->op, left, right)
                   : value_binary(vm, node->op, left, right);
}

/* Under autoescape, one Markup among the parts makes Markup of the whole. */
static Value concatenate(Vm *vm, Origins *origins, const Value *parts, size_t count,
                         bool keeps_markup) {
    bool is_markup = false;
    for (size_t i = 0; keeps_markup && i < count; i++) {
        is_markup |= parts[i].kind == VALUE_STR && parts[i].markup;
    }
    Value joined = STR("");
    Tracer tracer = {origins};
    for (size_t i = 0; i < count && !is_failed(joined); i++) {
        Value text = parts[i];
        if (text.kind != VALUE_STR || is_markup) {
            text = keeps_markup ? markup_soft_str(vm, text) : value_str(vm, text);
            text = is_markup ? markup_escape(vm, text) : value_base(vm, text);
        }
        if (origins) {
            bool is_escaped = is_markup && !parts[i].markup;
            Value part = is_escaped ? origin_convert(origins, text, parts[i]) : parts[i];
            tracer_record(&tracer, part, text.length);
        }
        joined = str_concat(vm, joined, text);
    }
    joined = tracer_finish(&tracer, joined);
    return is_markup ? markup_of(vm, joined) : joined;
}

/* While folding, each part becomes text before the next is looked at. */
static Value fold_concat(Vm *vm, Frame *frame, const Node *node, Value first) {
    Tracer tracer = {frame_environment(frame)->origins};
    Value joined = value_str(vm, first);
    tracer_add(&tracer, first, joined.length);
    for (const Node *part = node->operands; part && !is_failed(joined); part = part->next) {
        Value text = value_str(vm, evaluate(vm, frame, part));
        tracer_add(&tracer, text, text.length);
        joined = str_concat(vm, joined, text);
    }
    return tracer_finish(&tracer, joined);
}

static Value evaluate_concat(Vm *vm, Frame *frame, const Node *node, Value first) {
    if (frame->activation->is_folding) {
        return fold_concat(vm, frame, node, first);
    }
    Value few[4];
    size_t count = 1 + node_count(node->operands);
    Value *parts = count <= COUNT_OF(few) ? few : vm_alloc(vm, count * sizeof *parts);
    if (!parts) {
        return FAILED;
    }
    parts[0] = first;
    const Node *part = node->operands;
    for (size_t i = 1; i < count; i++, part = part->next) {
        parts[i] = evaluate(vm, frame, part);
        if (is_failed(parts[i])) {
            return FAILED;
        }
    }
    return concatenate(vm, frame_environment(frame)->origins, parts, count,
                       node_has(node, FLAG_ESCAPED) && !node_has(node, FLAG_VOLATILE));
}

static Answer negate(Answer answer) {
    if (answer == ANSWER_FAILED) {
        return answer;
    }
    return answer == ANSWER_YES ? ANSWER_NO : ANSWER_YES;
}

static Answer compare(Vm *vm, int op, Value left, Value right) {
    if (op == OP_IN) {
        return value_contains(vm, right, left);
    }
    if (op == OP_NOT_IN) {
        return negate(value_contains(vm, right, left));
    }
    return value_compare(vm, (CompareOp)op, left, right);
}

static Value evaluate_compare(Vm *vm, Frame *frame, const Node *node, Value left) {
    Answer holds = ANSWER_YES;
    for (const Node *link = node->operands; link && holds == ANSWER_YES; link = link->next) {
        Value right = evaluate(vm, frame, link->subject);
        holds = is_failed(right) ? ANSWER_FAILED : compare(vm, link->op, left, right);
        left = right;
    }
    return answer_value(holds);
}

Answer decide(Vm *vm, Frame *frame, const Node *node, Value value) {
    Answer truth = value_truth(vm, value);
    if (truth == ANSWER_FAILED && vm_failed(vm)) {
        node_blame(vm, frame->activation->template, node);
    }
    return truth;
}

static Value evaluate_logic(Vm *vm, Frame *frame, const Node *node, Value left) {
    Answer truth = decide(vm, frame, node->subject, left);
    if (truth == ANSWER_FAILED) {
        return FAILED;
    }
    bool is_settled = (truth == ANSWER_YES) == (node->kind == NODE_OR);
    return is_settled ? left : evaluate(vm, frame, node->operands);
}

static Value evaluate_conditional(Vm *vm, Frame *frame, const Node *node, Value condition) {
    Answer truth = decide(vm, frame, node->subject, condition);
    if (truth == ANSWER_FAILED) {
        return FAILED;
    }
    const Node *chosen = truth == ANSWER_YES ? node->body : node->otherwise;
    if (chosen) {
        return evaluate(vm, frame, chosen);
    }
    if (frame->activation->is_folding) {
        return FAILED;
    }
    Text hint =
        TEXT("the inline if-expression evaluated to false and no else section was defined.");
    return origin_mark(frame_environment(frame)->origins, undefined_lenient(vm, hint));
}

/* The operations that start by evaluating their subject. */
static Value apply(Vm *vm, Frame *frame, const Node *node, Value subject) {
    switch (node->kind) {
    case NODE_ATTRIBUTE:
        return sandbox_getattr(vm, frame_environment(frame), subject, node->name);
    case NODE_ITEM:
        return evaluate_item(vm, frame, node, subject);
    case NODE_UNARY:
        return value_unary(vm, node->op, subject);
    case NODE_BINARY:
        return evaluate_binary(vm, frame, node, subject);
    case NODE_CONCAT:
        return evaluate_concat(vm, frame, node, subject);
    case NODE_COMPARE:
        return evaluate_compare(vm, frame, node, subject);
    case NODE_NOT:
        return answer_value(negate(value_truth(vm, subject)));
    case NODE_CONDITIONAL:
        return evaluate_conditional(vm, frame, node, subject);
    default:
        return evaluate_logic(vm, frame, node, subject);
    }
}

Value evaluate_operation(Vm *vm, Frame *frame, const Node *node) {
    switch (node->kind) {
    case NODE_LIST:
        return evaluate_list(vm, frame, node->operands);
    case NODE_TUPLE:
        return tuple_from(vm, evaluate_list(vm, frame, node->operands));
    case NODE_DICT:
        return evaluate_dict(vm, frame, node);
    case NODE_CALL:
        return evaluate_call(vm, frame, node, ABSENT);
    case NODE_FILTER:
    case NODE_TEST:
        return evaluate_filter(vm, frame, node);
    case NODE_CAPTURED:
        return frame->captured;
    default: {
        Value subject = evaluate(vm, frame, node->subject);
        return is_failed(subject) ? FAILED : apply(vm, frame, node, subject);
    }
    }
}

Value evaluate_plainly(Vm *vm, Frame *frame, const Node *node) {
    if (node_has(node, FLAG_FOLDED)) {
        return fresh_constant(vm, node->constant);
    }
    if (node->kind == NODE_NAME) {
        return frame_read(vm, frame, node);
    }
    if (!vm_enter(vm)) {
        return FAILED;
    }
    Value value = evaluate_operation(vm, frame, node);
    vm_leave(vm);
    return value;
}

Value evaluate(Vm *vm, Frame *frame, const Node *node) {
    if (frame->activation->is_folding) {
        return value_or(node->constant, FAILED);
    }
    const Interceptor *interceptor = frame_environment(frame)->interceptor;
    Value value = FAILED;
    if (vm_spend(vm, 1)) {
        value = interceptor ? interceptor->evaluate(vm, frame, node)
                            : evaluate_plainly(vm, frame, node);
    }
    if (is_failed(value)) {
        node_blame(vm, frame->activation->template, node);
    }
    return value;
}

void blame_caller(Vm *vm, const Frame *frame, const Node *node) {
    error_add_span(&vm->error, node_span(frame->activation->template, node));
}

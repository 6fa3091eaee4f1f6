/* Runs statements: printing, conditions, assignments, and the tags that only open a scope. */
#include "jinja/execute.h"

#include "jinja/errors.h"
#include "jinja/interceptor.h"
#include "jinja/macro.h"
#include "value/containers.h"
#include "value/iterator.h"
#include "value/markup.h"
#include "value/ops.h"

static Value printable(Vm *vm, const Frame *frame, const Node *node, Value value) {
    if (frame_environment(frame)->native) {
        return value;
    }
    bool escapes = frame_escapes(frame, node);
    if (value.kind == VALUE_STR && (value.markup || !escapes)) {
        return value;
    }
    Value text = escapes ? markup_escape(vm, value) : value_str(vm, value);
    Origins *origins = frame_environment(frame)->origins;
    return origins ? origin_convert(origins, text, value) : text;
}

static bool execute_print(Vm *vm, Frame *frame, const Node *node) {
    for (const Node *operand = node->operands; operand; operand = operand->next) {
        Value part = printable(vm, frame, node, evaluate(vm, frame, operand));
        if (is_failed(part)) {
            return node_blame(vm, frame->activation->template, operand);
        }
        if (!emit(frame, node, part)) {
            return false;
        }
    }
    return true;
}

static Flow execute_if(Vm *vm, Frame *frame, const Node *node) {
    for (const Node *branch = node->body; branch; branch = branch->next) {
        Answer truth = decide(vm, frame, branch->subject, evaluate(vm, frame, branch->subject));
        if (truth != ANSWER_NO) {
            return truth == ANSWER_YES ? execute(vm, frame, branch->body) : FLOW_FAILED;
        }
    }
    return execute(vm, frame, node->otherwise);
}

/* A plain `set` has checked for a namespace already. A set block does not, so dicts work there. */
static bool assign_member(Vm *vm, Frame *frame, const Node *target, Value value) {
    Value owner = evaluate(vm, frame, target->subject);
    Value members = is_failed(owner) ? owner : value_or(namespace_attributes(owner), owner);
    if (members.kind == VALUE_DICT) {
        return dict_set(vm, members, str_value(target->name), value);
    }
    bool might_allow = members.kind == VALUE_OBJECT && members.object->type->is_mapping;
    return vm_fail_with(vm, might_allow ? &UnsupportedError : &TypeError, wrong_type(owner),
                        "cannot assign to a member of '%s' object", value_type_name(owner));
}

static bool assign_each(Vm *vm, Frame *frame, const Node *targets, Value value) {
    Value few[4];
    size_t count = node_count(targets);
    Value *items = count <= COUNT_OF(few) ? few : vm_alloc(vm, count * sizeof *items);
    if (!items || !value_unpack(vm, value, items, count) || !vm_enter(vm)) {
        return false;
    }
    while (targets && assign(vm, frame, targets, *items++)) {
        targets = targets->next;
    }
    vm_leave(vm);
    return targets == NULL;
}

bool assign(Vm *vm, Frame *frame, const Node *target, Value value) {
    if (is_failed(value)) {
        return false;
    }
    if (target->kind == NODE_UNPACK) {
        return assign_each(vm, frame, target->operands, value);
    }
    if (target->kind == NODE_MEMBER) {
        return assign_member(vm, frame, target, value);
    }
    return frame_write(vm, frame, target, value, true);
}

static bool check_namespaces(Vm *vm, Frame *frame, const Node *target) {
    const Node *targets = target->kind == NODE_UNPACK ? target->operands : target;
    for (const Node *node = targets; node; node = node->next) {
        if (node->kind != NODE_MEMBER) {
            continue;
        }
        Value owner = evaluate(vm, frame, node->subject);
        if (is_failed(owner) || is_absent(namespace_attributes(owner))) {
            return vm_fail(vm, &TemplateRuntimeError,
                           "cannot assign attribute on non-namespace object");
        }
    }
    return true;
}

static bool execute_set(Vm *vm, Frame *frame, const Node *node) {
    return check_namespaces(vm, frame, node->target) &&
           assign(vm, frame, node->target, evaluate(vm, frame, node->subject));
}

static Flow execute_with(Vm *vm, Frame *outer, const Node *node) {
    Frame *frame = frame_open(vm, outer, node->body);
    const Node *value = node->subject;
    for (const Node *target = node->target; frame && target; target = target->next) {
        if (!assign(vm, frame, target, evaluate(vm, outer, value))) {
            return FLOW_FAILED;
        }
        value = value->next;
    }
    return frame_close(frame, execute(vm, frame, node->body->body));
}

static Flow execute_autoescape(Vm *vm, Frame *outer, const Node *node) {
    Frame *frame = frame_open(vm, outer, node->body);
    Answer setting = frame ? value_truth(vm, evaluate(vm, frame, node->subject)) : ANSWER_FAILED;
    if (setting == ANSWER_FAILED) {
        return FLOW_FAILED;
    }
    Evaluation *evaluation = frame_evaluation(frame);
    bool before = evaluation->autoescape;
    evaluation->autoescape = setting == ANSWER_YES;
    Flow flow = execute(vm, frame, node->body->body);
    if (flow == FLOW_NEXT) { /* as in Jinja, `break` and `continue` leave the setting changed */
        evaluation->autoescape = before;
    }
    return frame_close(frame, flow);
}

/* Runs the body of a set or filter block, and passes its text through `filters` into `result`. */
static Flow capture(Vm *vm, Frame *outer, const Node *node, const Node *filters, Value *result) {
    Frame *frame = frame_open(vm, outer, node->body);
    if (!frame || !(frame->output = output_new(vm, frame_environment(outer), JOIN_NATIVE_BUFFER))) {
        return FLOW_FAILED;
    }
    Flow flow = execute(vm, frame, node->body->body);
    if (flow == FLOW_NEXT) {
        Value text = output_finish(frame->output);
        bool is_markup = filters->kind != NODE_CAPTURED && frame_escapes(frame, node);
        frame->captured = is_markup ? markup_of(vm, text) : text;
        *result = evaluate(vm, frame, filters);
    }
    return frame_close(frame, flow);
}

static Flow execute_set_block(Vm *vm, Frame *frame, const Node *node) {
    Value value = FAILED;
    Flow flow = capture(vm, frame, node, node->subject, &value);
    if (flow != FLOW_NEXT) {
        return flow;
    }
    value = frame_evaluation(frame)->autoescape ? markup_of(vm, value) : value;
    return flow_of(assign(vm, frame, node->target, value));
}

static Flow execute_filter_block(Vm *vm, Frame *frame, const Node *node) {
    Value value = FAILED;
    Flow flow = capture(vm, frame, node, node->operands, &value);
    return flow == FLOW_NEXT ? flow_of(emit(frame, node, value)) : flow;
}

static bool execute_call_block(Vm *vm, Frame *frame, const Node *node) {
    Value caller = macro_new(vm, frame, node->body);
    return !is_failed(caller) && emit(frame, node, evaluate_call(vm, frame, node->subject, caller));
}

/* After `extends` a template's own text is dropped, though its other statements still run. */
static bool is_dropped(const Frame *frame, const Node *node) {
    return frame->activation->parent && node_has(node, FLAG_UNTIL_EXTENDED);
}

Flow execute_plainly(Vm *vm, Frame *frame, const Node *node) {
    switch (node->kind) {
    case NODE_TEXT:
        return flow_of(is_dropped(frame, node) || emit(frame, node, node->constant));
    case NODE_PRINT:
        return flow_of(is_dropped(frame, node) || execute_print(vm, frame, node));
    case NODE_DO:
        return flow_of(!is_failed(evaluate(vm, frame, node->subject)));
    case NODE_IF:
        return execute_if(vm, frame, node);
    case NODE_FOR:
        return execute_for(vm, frame, node);
    case NODE_BREAK:
        return FLOW_BREAK;
    case NODE_CONTINUE:
        return FLOW_CONTINUE;
    case NODE_SET:
        return flow_of(execute_set(vm, frame, node));
    case NODE_SET_BLOCK:
        return execute_set_block(vm, frame, node);
    case NODE_WITH:
        return execute_with(vm, frame, node);
    case NODE_AUTOESCAPE:
        return execute_autoescape(vm, frame, node);
    case NODE_FILTER_BLOCK:
        return execute_filter_block(vm, frame, node);
    case NODE_MACRO:
        return flow_of(frame_write(vm, frame, node, macro_new(vm, frame, node), true));
    case NODE_CALL_BLOCK:
        return flow_of(execute_call_block(vm, frame, node));
    case NODE_BLOCK:
        return flow_of(execute_block(vm, frame, node));
    case NODE_EXTENDS:
        return flow_of(execute_extends(vm, frame, node));
    case NODE_INCLUDE:
        return flow_of(execute_include(vm, frame, node));
    case NODE_IMPORT:
        return flow_of(execute_import(vm, frame, node));
    default:
        return flow_of(execute_from(vm, frame, node));
    }
}

Flow execute(Vm *vm, Frame *frame, const Node *statements) {
    if (!frame || !vm_enter(vm)) {
        return FLOW_FAILED;
    }
    const Interceptor *interceptor = frame_environment(frame)->interceptor;
    Flow (*run)(Vm *, Frame *, const Node *) = interceptor ? interceptor->execute : execute_plainly;
    Flow flow = FLOW_NEXT;
    for (const Node *node = statements; node && flow == FLOW_NEXT; node = node->next) {
        flow = vm_spend(vm, 1) ? run(vm, frame, node) : FLOW_FAILED;
        if (flow == FLOW_FAILED) {
            node_blame(vm, frame->activation->template, node);
        }
    }
    vm_leave(vm);
    return flow;
}

/* Statements over opaque values. Branches that may be taken are all printed, between marks. */
#include "dags/symbolic/walk_state.h"

/* What was assigned since `first` may not have been, so its value is no longer known. */
static bool forget_assignments(Vm *vm, Walk *walk, size_t first) {
    for (size_t i = first; i < walk->doubtful_count; i++) {
        Frame *frame = walk->doubtful[i].frame;
        const Node *target = walk->doubtful[i].target;
        bool is_visible = !frame->is_closed || target->kind == NODE_MEMBER;
        if (is_visible &&
            !assign(vm, frame, target, opaque_shaped(vm, frame->activation->template, target))) {
            vm_take_error(vm); /* the namespace itself has gone out of sight */
        }
    }
    walk->doubtful_count = first;
    return !vm_failed(vm);
}

static bool emit_mark(Vm *vm, Frame *frame, const Node *node, const char *word, Text rest) {
    Value label = str_printf(vm, "%s%s%.*s", word, rest.length ? " " : "", TEXT_ARG(rest));
    return !is_failed(label) && emit(frame, node, opaque_new(vm, value_text(label)));
}

static bool run_in_doubt(Vm *vm, Frame *frame, const Node *body) {
    Walk *walk = walk_of(frame);
    size_t first = walk->doubtful_count;
    return execute(vm, frame, body) != FLOW_FAILED && forget_assignments(vm, walk, first);
}

/* From `branch` on, whose condition is opaque. */
static bool run_all_branches(Vm *vm, Frame *frame, const Node *node, const Node *branch) {
    const Template *template = frame->activation->template;
    const Node *otherwise = node->otherwise;
    walk_of(frame)->doubts++;
    bool is_sound = emit_mark(vm, frame, node, "if", node_source(template, branch->subject)) &&
                    run_in_doubt(vm, frame, branch->body);
    for (branch = branch->next; is_sound && branch; branch = branch->next) {
        Value condition;
        Truth truth = walk_condition(vm, frame, branch->subject, &condition);
        if (truth == TRUTH_YES) {
            otherwise = branch->body;
            break;
        }
        is_sound = truth == TRUTH_NO ||
                   (emit_mark(vm, frame, node, "elif", node_source(template, branch->subject)) &&
                    run_in_doubt(vm, frame, branch->body));
    }
    if (is_sound && otherwise) {
        is_sound =
            emit_mark(vm, frame, node, "else", TEXT("")) && run_in_doubt(vm, frame, otherwise);
    }
    return is_sound && emit_mark(vm, frame, node, "endif", TEXT(""));
}

static Flow run_if(Vm *vm, Frame *frame, const Node *node) {
    for (const Node *branch = node->body; branch; branch = branch->next) {
        Value condition;
        Truth truth = walk_condition(vm, frame, branch->subject, &condition);
        if (is_failed(condition)) {
            return FLOW_FAILED;
        }
        if (truth != TRUTH_NO) {
            return truth == TRUTH_YES ? execute(vm, frame, branch->body)
                                      : flow_of(run_all_branches(vm, frame, node, branch));
        }
    }
    return execute(vm, frame, node->otherwise);
}

static Flow run_for(Vm *vm, Frame *frame, const Node *node) {
    Walk *walk = walk_of(frame);
    unsigned doubts = walk->doubts;
    size_t first = walk->doubtful_count;
    Flow flow = execute_plainly(vm, frame, node);
    if (walk->doubts == doubts || flow == FLOW_FAILED) {
        return flow;
    }
    return flow_of(forget_assignments(vm, walk, first) &&
                   emit_mark(vm, frame, node, "endfor", TEXT("")));
}

static Flow run(Vm *vm, Frame *frame, const Node *node) {
    Walk *walk = walk_of(frame);
    bool assigns = node->kind == NODE_SET || node->kind == NODE_SET_BLOCK;
    if (assigns && walk->doubts > 0 && walk->doubtful_count < ASSIGNMENTS_KEPT) {
        walk->doubtful[walk->doubtful_count++] = (Assignment){frame, node->target};
    }
    if (node->kind == NODE_IF) {
        return run_if(vm, frame, node);
    }
    return node->kind == NODE_FOR ? run_for(vm, frame, node) : execute_plainly(vm, frame, node);
}

/* An error of the statement itself: those of its expressions were dealt with already. */
static Flow recover(Vm *vm, Frame *frame, const Node *node, bool saw_opaque) {
    Walk *walk = walk_of(frame);
    Fault fault = {.span = vm->error.trace_length ? vm->error.trace[0]
                                                  : node_span(frame->activation->template, node),
                   .is_doubtful = saw_opaque || walk->doubts > 0};
    if (walk->origin_count > 0 && node->subject) {
        const Origin *last = &walk->origins[(walk->origin_count - 1) % ORIGINS_KEPT];
        fault.origin = last->node == node->subject ? last : NULL;
    }
    walk->lacks_import |= node->kind == NODE_IMPORT || node->kind == NODE_FROM;
    Value mark = walk_recover(vm, walk, fault);
    return flow_of(!is_failed(mark) && emit(frame, node, mark));
}

static Flow walk_statement(Vm *vm, Frame *frame, const Node *node) {
    Walk *walk = walk_of(frame);
    const Node *outer_statement = walk->statement;
    Step *outer_step = walk->step;
    unsigned doubts = walk->doubts;
    size_t opaque_count = walk->opaque_count;
    walk->statement = node;
    walk->step = NULL;
    Flow flow = run(vm, frame, node);
    if (flow == FLOW_FAILED) {
        flow = recover(vm, frame, node, walk->opaque_count > opaque_count);
    }
    walk->statement = outer_statement;
    walk->step = outer_step;
    walk->doubts = doubts;
    return flow;
}

Value walk_template(Vm *vm, Environment *environment, const Template *template,
                    Observer *observer) {
    Walk walk = {{walk_expression, walk_statement}, observer};
    environment->interceptor = &walk.interceptor;
    Value result = template_render(vm, template, NULL);
    environment->interceptor = NULL;
    return result;
}

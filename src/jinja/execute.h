/* The evaluator of statements. execute.c holds the simple ones, and hands loops to loop.c, blocks
 * and `extends` to inherit.c, and includes and imports to import.c. */
#ifndef AIRPACT_JINJA_EXECUTE_H
#define AIRPACT_JINJA_EXECUTE_H

#include "jinja/evaluate.h"

/* How a statement ended. */
typedef enum { FLOW_FAILED, FLOW_NEXT, FLOW_BREAK, FLOW_CONTINUE } Flow;

static inline Flow flow_of(bool succeeded) {
    return succeeded ? FLOW_NEXT : FLOW_FAILED;
}

/* Runs a list of statements. Given a NULL frame, it fails. */
Flow execute(Vm *vm, Frame *frame, const Node *statements);

/* Ends the life of `frame`, which may be NULL, and passes on how its body ended. */
static inline Flow frame_close(Frame *frame, Flow flow) {
    if (frame) {
        frame->is_closed = true;
    }
    return flow;
}

/* Assigns `value`, which may have failed, to a variable, a member or several of them. */
bool assign(Vm *vm, Frame *frame, const Node *target, Value value);

/* Writes what `node` gave, which may have failed, to the frame's output. */
static inline bool emit(Frame *frame, const Node *node, Value part) {
    return output_add(frame->output, part, frame->activation->template, node);
}

Flow execute_for(Vm *vm, Frame *frame, const Node *node);

/* Runs the template that `context` is for, and then those that it extends. Either pointer may be
 * NULL from a failure. */
bool execute_template(Vm *vm, TemplateContext *context, Output *output);
bool execute_block(Vm *vm, Frame *frame, const Node *node);
bool execute_extends(Vm *vm, Frame *frame, const Node *node);

/* The template that `name`, which may be any value or have failed, names; or NULL. */
const Template *template_named(Vm *vm, const Environment *environment, Value name);
bool execute_include(Vm *vm, Frame *frame, const Node *node);
bool execute_import(Vm *vm, Frame *frame, const Node *node);
bool execute_from(Vm *vm, Frame *frame, const Node *node);

#endif

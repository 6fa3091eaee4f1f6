/* The state of a rendering. All of it lives in the Vm, since macros and loops may outlive the tags
 * that made them.
 *
 * A TemplateContext holds what templates can see of each other. An Activation is one pass through a
 * template or a block. A Frame holds the variables of one scope within that. */
#ifndef AIRPACT_JINJA_FRAME_H
#define AIRPACT_JINJA_FRAME_H

#include "jinja/builtins.h"
#include "jinja/output.h"
#include "jinja/scope.h"

typedef struct {
    const Template *template; /* the first of those that extend one another */
    Evaluation *evaluation;
    /* These four are dicts, or absent while empty. */
    Value variables; /* assigned at the top level */
    Value exports;   /* for each of those, whether an importer sees it */
    Value inherited; /* from the template that included this one */
    Value blocks;    /* for each name, its definitions; see inherit.c */
    bool sees_host;  /* false in what was imported without context */
    unsigned *calls; /* in progress, counted across all contexts of a rendering */
} TemplateContext;

typedef struct {
    const Template *template;
    TemplateContext *context;
    Output *stream;         /* where it writes when nothing captures its output */
    const Template *parent; /* once it has run `extends` */
    bool is_folding;        /* it evaluates constants for the compiler */
} Activation;

typedef struct Frame {
    Activation *activation;
    const Scope *scope;
    struct Frame *outer;
    Output *output;
    Value captured; /* what NODE_CAPTURED stands for */
    bool is_closed; /* its tag has ended */
    Value slots[];  /* absent while unset */
} Frame;

/* Each function that gives a pointer gives NULL on failure, and when it is given NULL. */

/* A context that sees only the globals. `outer` is NULL for the first of a rendering. */
TemplateContext *context_for_template(Vm *vm, const Template *template,
                                      const TemplateContext *outer);

/* A context for `template` that sees all that `frame` does. */
TemplateContext *context_from_frame(Vm *vm, const Template *template, const Frame *frame);

/* The outermost frame of a template or block, whose NODE_SCOPE is `body`. */
Frame *frame_activate(Vm *vm, const Template *template, const Node *body, TemplateContext *context,
                      Output *stream);
Frame *frame_for_folding(Vm *vm, const Template *template);

/* A frame for the NODE_SCOPE `body`, within `outer`. */
Frame *frame_open(Vm *vm, Frame *outer, const Node *body);

/* Gives the variables their first values again, as each turn of a loop does. */
bool frame_restart(Vm *vm, Frame *frame);

/* The value of the NODE_NAME `node`, or an Undefined. Every name is read through here. */
Value frame_read(Vm *vm, const Frame *frame, const Node *node);

/* Sets the variable of `frame` that `node` names. At the top level the context gets it too. */
bool frame_write(Vm *vm, Frame *frame, const Node *node, Value value, bool is_exported);

/* Sets a variable that Jinja provides, if the frame's scope has it. Fails if `value` did. */
bool frame_provide(Frame *frame, Special special, Value value);

/* Counts a call of a macro, block or loop. Call frame_return only after one that succeeded. */
bool frame_call(Vm *vm, const TemplateContext *context);

static inline void frame_return(const TemplateContext *context) {
    (*context->calls)--;
}

static inline const Environment *frame_environment(const Frame *frame) {
    return frame->activation->template->environment;
}

static inline Evaluation *frame_evaluation(const Frame *frame) {
    return frame->activation->context->evaluation;
}

/* Whether autoescape is on at `node`. */
static inline bool frame_escapes(const Frame *frame, const Node *node) {
    return node_has(node, FLAG_VOLATILE) ? frame_evaluation(frame)->autoescape
                                         : node_has(node, FLAG_ESCAPED);
}

#endif

/* Rendering with the real engine while some values are opaque.
 *
 * Whatever is computed from an opaque value is opaque too. An opaque condition takes every branch,
 * and a loop over an opaque value runs once. An error spoils only the expression that it is in,
 * which prints as ⟨error: ...⟩. */
#ifndef AIRPACT_DAGS_SYMBOLIC_WALK_H
#define AIRPACT_DAGS_SYMBOLIC_WALK_H

#include "dags/symbolic/opaque.h"
#include "jinja/ast.h"

enum { MOST_OPERANDS = 8 };

typedef struct {
    const Node *node;
    Value value;
} Operand;

/* One evaluation of one expression. */
typedef struct Step {
    const Template *template;
    const Node *node;
    const Node *statement;
    struct Step *outer;              /* NULL for the whole expression of a statement */
    Operand operands[MOST_OPERANDS]; /* the first of its parts, in the order of evaluation */
    size_t count;
    bool is_doubtful; /* it is reached only under an opaque condition */

    bool has_opaque_operand;
    Value error_mark; /* the error mark of an operand, or absent */
} Step;

/* Where an Undefined came from. */
typedef struct {
    const Template *template;
    const Node *node; /* a name, an attribute or an item */
    Value value;
} Origin;

typedef struct {
    const Error *error; /* NULL when an Undefined only prints as nothing, or is handed on */
    Span span;
    const Origin *origin; /* of the Undefined that is to blame, or NULL */
    bool is_doubtful;
} Fault;

/* The first member of the caller's own state. */
typedef struct Observer {
    /* Sees each expression's value, and gives the one to go on with. */
    Value (*review)(Vm *vm, struct Observer *self, const Step *step, Value value);
    void (*report)(Vm *vm, struct Observer *self, const Fault *fault);
} Observer;

/* Renders `template`, whose environment `environment` must be. It fails only past a limit. */
Value walk_template(Vm *vm, Environment *environment, const Template *template, Observer *observer);

/* The value of `node`, a part of the step's expression; absent if it was not evaluated. */
Value step_operand(const Step *step, const Node *node);

/* The argument of a call or filter at `position`, or the one called `name`; or NULL. */
const Node *argument_node(const Node *call, size_t position, const char *name);

/* Whether the step's value goes to the output, through nothing but `~` and `filters`, which are
 * separated by spaces. */
bool step_is_printed(const Step *step, const char *filters);

/* Whether the step reads the clock or draws a random value. */
bool step_varies(const Step *step);

/* Whether the error is the bundled engine's own, so that Airflow may well render the template. */
bool error_is_refusal(const Error *error);

/* The words with which the mark of an error starts. */
static inline const char *error_heading(const Error *error) {
    return error_is_refusal(error) ? "cannot preview" : "error";
}

static inline Text node_source(const Template *template, const Node *node) {
    return text_slice(template->source, node->start, node->end);
}

/* Whether `node` calls a method of one of the space-separated `names`. */
static inline bool node_calls(const Node *node, const char *names) {
    return node->kind == NODE_CALL && node->subject->kind == NODE_ATTRIBUTE &&
           text_is_one_of(node->subject->name, names);
}

#endif

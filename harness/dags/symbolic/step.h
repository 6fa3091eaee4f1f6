/* One evaluation of one expression, as the observer of a walk sees it. A Step lives on the walk's
 * stack, so no pointer to one may be kept after the call that it is given to. */
#ifndef AIRPACT_DAGS_SYMBOLIC_STEP_H
#define AIRPACT_DAGS_SYMBOLIC_STEP_H

#include "jinja/ast.h"

enum { MOST_OPERANDS = 8 };

typedef struct {
    const Node *node;
    Value value;
} Operand;

typedef struct Step {
    const Template *template;
    const Node *node;
    const Node *statement;
    struct Step *outer;              /* NULL for the whole expression of a statement */
    Operand operands[MOST_OPERANDS]; /* the first of its parts, in the order of evaluation */
    size_t count;
    bool is_doubtful; /* it is reached only under an opaque condition */

    bool has_opaque_operand;
    Value error_mark; /* what an error in it or in an operand prints as, or absent */
} Step;

/* The value of `node`, a part of the step's expression; absent if it was not evaluated. */
Value step_operand(const Step *step, const Node *node);

/* The name that `a.b` or `a['b']` asks for, which may be opaque; otherwise empty. */
Text step_member(const Step *step);

/* The argument of a call or filter at `position`, or the one called `name`; or NULL. */
const Node *argument_node(const Node *call, size_t position, const char *name);

/* Whether the step's value goes to the output, through nothing but `~` and `filters`, which are
 * separated by spaces. */
bool step_is_printed(const Step *step, const char *filters);

/* Whether the step reads the clock or draws a random value. */
bool step_varies(const Step *step);

static inline Text node_source(const Template *template, const Node *node) {
    return text_slice(template->source, node->start, node->end);
}

/* Whether the step's statement is all of its template. */
static inline bool step_is_in_only_tag(const Step *step) {
    return step->template->root->body == step->statement && !step->statement->next;
}

/* Whether the step is all that stands in a `{{ }}`. */
static inline bool step_is_whole_tag(const Step *step) {
    return !step->outer && step->statement->kind == NODE_PRINT;
}

/* Whether the template prints the step's value, and nothing else. */
static inline bool step_is_whole_template(const Step *step) {
    return step_is_whole_tag(step) && step_is_in_only_tag(step);
}

/* Whether a filter can follow its code without brackets around that. */
static inline bool node_is_operand(const Node *node) {
    return node->kind == NODE_NAME || (node->kind >= NODE_DICT && node->kind <= NODE_FILTER);
}

/* Whether `node` applies the filter `default`, by either of its names. */
static inline bool node_is_default(const Node *node) {
    return node->kind == NODE_FILTER && text_is_one_of(node->name, "default d");
}

/* Whether `node` calls a method of one of the space-separated `names`. */
static inline bool node_calls(const Node *node, const char *names) {
    return node->kind == NODE_CALL && node->subject->kind == NODE_ATTRIBUTE &&
           text_is_one_of(node->subject->name, names);
}

#endif

/* What happens between parsing and rendering: names are bound, constants are folded, and the errors
 * are raised that Jinja2 meets while it writes a template out as Python and compiles that.
 * compile.c does statements, and compile_expression.c expressions. */
#ifndef AIRPACT_JINJA_COMPILE_H
#define AIRPACT_JINJA_COMPILE_H

#include "jinja/frame.h"

bool compile_template(Vm *vm, Template *template);

typedef struct {
    const ErrorType *type; /* NULL for none */
    Text message;
    const Node *node;
    ErrorCause cause;
} Complaint;

typedef struct {
    Vm *vm;
    Template *template;
    Frame *folding;     /* where constant expressions are evaluated */
    bool has_parent;    /* an `extends` that is certain to run has been passed */
    Complaint deferred; /* Python's own, which it raises only once Jinja has none */
} Compiler;

/* What surrounds a node. */
typedef struct {
    Scope *scope;
    uint16_t flags;       /* NodeFlags that hold here */
    bool is_conditional;  /* directly within an `if`, where a filter may be unknown until it runs */
    bool in_loop;         /* of the same Python function, as are the next two */
    bool returns_text;    /* it is a macro's or a recursive loop's */
    unsigned loops;       /* how many */
    unsigned indentation; /* of the Python code */
} Place;

/* Fails at `node`. */
bool compile_fail(Compiler *compiler, const Node *node, const ErrorType *type, const char *format,
                  ...) PRINTF_LIKE(4);

/* Notes an error in the Python code, unless there is one already. */
void compile_defer(Compiler *compiler, const Node *node, const ErrorType *type,
                   const char *message);

/* Binds a name, variable, parameter or macro to its symbol. */
bool compile_name(Compiler *compiler, Node *node, const Place *place);

/* Each takes a list, of expressions or targets. */
bool compile_expressions(Compiler *compiler, Node *nodes, const Place *place);
bool compile_printed(Compiler *compiler, Node *nodes, const Place *place);

#endif

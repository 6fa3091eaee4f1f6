/* The evaluator of expressions. */
#ifndef AIRPACT_JINJA_EVALUATE_H
#define AIRPACT_JINJA_EVALUATE_H

#include "jinja/frame.h"

/* Every expression's value comes through here. An error gets the node as its place. */
Value evaluate(Vm *vm, Frame *frame, const Node *node);

/* The truth of `value`, which `node` gave. Every choice of a branch is made here. */
Answer decide(Vm *vm, Frame *frame, const Node *node, Value value);

/* Applies `node` to its operands. In a folding frame, it fails with no error pending as soon as it
 * needs an operand that is not constant. */
Value evaluate_operation(Vm *vm, Frame *frame, const Node *node);

/* These two are in call.c. `caller` is absent, or the body of a call block. */
Value evaluate_call(Vm *vm, Frame *frame, const Node *node, Value caller);
Value evaluate_filter(Vm *vm, Frame *frame, const Node *node); /* or test */

/* Adds `node` to the trace of an error that arose in a macro or template that it ran. */
void blame_caller(Vm *vm, const Frame *frame, const Node *node);

#endif

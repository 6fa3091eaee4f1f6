/* Macros, and the bodies of call blocks, as values. */
#ifndef AIRPACT_JINJA_MACRO_H
#define AIRPACT_JINJA_MACRO_H

#include "jinja/frame.h"

/* The NODE_MACRO `node`, which goes on seeing the variables of `frame` as they change. */
Value macro_new(Vm *vm, Frame *frame, const Node *node);

bool is_macro(Value value);

/* The result is Markup if autoescape is on where the call is made, not where the macro is. */
Value macro_call(Vm *vm, Value macro, const Arguments *arguments, bool autoescape);

#endif

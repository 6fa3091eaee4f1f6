/* How a tool stands between the engine and each expression and statement of a rendering: to watch
 * it, to go on past an error, or to give another result. */
#ifndef AIRPACT_JINJA_INTERCEPTOR_H
#define AIRPACT_JINJA_INTERCEPTOR_H

#include "jinja/execute.h"

/* Each is called in place of the function below that is named after it. */
typedef struct Interceptor {
    Value (*evaluate)(Vm *vm, Frame *frame, const Node *node);
    Flow (*execute)(Vm *vm, Frame *frame, const Node *node);
} Interceptor;

/* What the engine does with one node. The node's parts come to the interceptor in their turn. */
Value evaluate_plainly(Vm *vm, Frame *frame, const Node *node);
Flow execute_plainly(Vm *vm, Frame *frame, const Node *node);

#endif

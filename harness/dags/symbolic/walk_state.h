/* The state of one walk, which walk_expression.c and walk_statement.c share. The engine calls them
 * through its Interceptor for every expression and statement, and they call it back. */
#ifndef AIRPACT_DAGS_SYMBOLIC_WALK_STATE_H
#define AIRPACT_DAGS_SYMBOLIC_WALK_STATE_H

#include "dags/symbolic/walk.h"
#include "jinja/interceptor.h"

/* An opaque value's truth may still be known, as in `opaque and false`. */
typedef enum { TRUTH_UNKNOWN, TRUTH_NO, TRUTH_YES } Truth;

enum { ORIGINS_KEPT = 32, ASSIGNMENTS_KEPT = 64 };

/* A `set` that ran under an opaque condition, and so may not have happened. */
typedef struct {
    Frame *frame;
    const Node *target;
} Assignment;

typedef struct {
    Interceptor interceptor; /* first, so that walk_of can cast it */
    Observer *observer;
    const Node *statement;
    Step *step;
    Truth truth;         /* of the last expression, if that was opaque */
    unsigned doubts;     /* opaque conditions and loops around the statement */
    size_t opaque_count; /* values so far */
    bool lacks_import;   /* a file that defines names could not be read */
    Origin origins[ORIGINS_KEPT];
    size_t origin_count; /* so far: only the latest are kept */
    Assignment doubtful[ASSIGNMENTS_KEPT];
    size_t doubtful_count;
} Walk;

static inline Walk *walk_of(const Frame *frame) {
    return (Walk *)frame_environment(frame)->interceptor;
}

Value walk_expression(Vm *vm, Frame *frame, const Node *node);

/* Evaluates `node` into `*value`, and gives its truth. */
Truth walk_condition(Vm *vm, Frame *frame, const Node *node, Value *value);

/* Reports and clears the pending error, and gives its mark. Fails if the walk must end. */
Value walk_recover(Vm *vm, Walk *walk, Fault fault);

/* An opaque value, nested so that it can be assigned to `target`. */
Value opaque_shaped(Vm *vm, const Template *template, const Node *target);

#endif

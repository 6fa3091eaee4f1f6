/* Rendering with the real engine while some values are opaque.
 *
 * Whatever is computed from an opaque value is opaque too. An opaque condition takes every branch,
 * and a loop over an opaque value runs once. An error affects only the expression that it is in,
 * which prints as ⟨error: ...⟩. */
#ifndef AIRPACT_DAGS_SYMBOLIC_WALK_H
#define AIRPACT_DAGS_SYMBOLIC_WALK_H

#include "dags/symbolic/opaque.h"
#include "dags/symbolic/step.h"

/* Where an Undefined came from. */
typedef struct {
    const Template *template;
    const Node *node; /* a name, an attribute or an item */
    Value value;
} Origin;

/* Something that goes wrong in a template: an error, or an Undefined that passes in silence. */
typedef struct {
    const Error *error; /* NULL when an Undefined only prints as nothing, or is handed on */
    Span span;
    const Origin *origin; /* of the Undefined that is to blame, or NULL */
    bool is_doubtful;     /* whether it happens depends on an opaque value */
} Fault;

/* How a caller watches a walk. It is the first member of the caller's own state, so that the
 * callbacks can cast `self` to that. */
typedef struct Observer {
    /* Sees each expression's value, and gives the one to go on with. */
    Value (*review)(Vm *vm, struct Observer *self, const Step *step, Value value);
    /* Is told of each fault, which lasts only for the call. */
    void (*report)(Vm *vm, struct Observer *self, const Fault *fault);
} Observer;

/* For an observer that has no use for values, or for faults. */
static inline Value keep_value(Vm *vm, Observer *self, const Step *step, Value value) {
    return value;
}

static inline void ignore_fault(Vm *vm, Observer *self, const Fault *fault) {
}

/* Renders `template`, whose environment `environment` must be. It fails only past a limit. */
Value walk_template(Vm *vm, Environment *environment, const Template *template, Observer *observer);

/* Whether the error is the bundled engine's own, so that Airflow may well render the template. */
bool error_is_refusal(const Error *error);

/* The words with which the mark of an error starts. */
static inline const char *error_heading(const Error *error) {
    return error_is_refusal(error) ? "cannot preview" : "error";
}

#endif

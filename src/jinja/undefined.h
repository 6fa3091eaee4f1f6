/* Undefined and StrictUndefined: the value of what does not exist. Each remembers how it came to
 * be, and says so when it is used in a way that its policy forbids. */
#ifndef AIRPACT_JINJA_UNDEFINED_H
#define AIRPACT_JINJA_UNDEFINED_H

#include "jinja/environment.h"

typedef struct {
    Object object;
    const ErrorType *error; /* what using it raises */
    Text hint;              /* the whole message, when there is one */
    Value owner;            /* what lacks the member; absent for a variable */
    Value name;             /* the variable, attribute or key */
} Undefined;

/* Each makes one under the environment's policy. */
Value undefined_name(Vm *vm, const Environment *environment, Text name);
Value undefined_member(Vm *vm, const Environment *environment, Value owner, Value name);
Value undefined_hint(Vm *vm, const Environment *environment, Text hint);

/* One that raises SecurityError: the sandbox refused the attribute `name`. */
Value undefined_unsafe(Vm *vm, const Environment *environment, Value owner, Text name);

/* A lenient one whatever the policy, as an inline `if` without `else` gives. */
Value undefined_lenient(Vm *vm, Text hint);

/* The Undefined in `value`, or NULL. */
const Undefined *undefined_of(Value value);

static inline bool is_undefined(Value value) {
    return value.kind == VALUE_OBJECT && undefined_of(value) != NULL;
}

/* Raises the error of the undefined `value`. */
Value undefined_fail(Vm *vm, Value value);

/* Whether an operation failed on an Undefined: by its own error, or because of its type. */
bool error_blames_undefined(const Error *error);

#endif

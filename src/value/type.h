/* Classes and modules as values: what a template calls to make an object, or reads one from. */
#ifndef AIRPACT_VALUE_TYPE_H
#define AIRPACT_VALUE_TYPE_H

#include "value/object.h"

/* Python's `type`: it can be called and printed. A subclass adds the members of the class. */
extern const Class TYPE_CLASS;

/* A constant, for constant_value. */
typedef struct {
    Object object; /* of TYPE_CLASS or a subclass */
    const Class *instances;
    Builtin constructor; /* its `self` is this Type */
    const char *members; /* space-separated, for the subclass's getattr */
} Type;

static inline const Type *type_in(Value self) {
    return (const Type *)self.object;
}

/* Class.private_members of any class written in Python, of any module, and of a module written in
 * Python. */
#define PLAIN_PRIVATE_MEMBERS "__dict__ __module__ __weakref__"
#define MODULE_PRIVATE_MEMBERS "__dict__ __loader__ __name__ __package__ __spec__"
#define SOURCE_MODULE_PRIVATE_MEMBERS MODULE_PRIVATE_MEMBERS " __builtins__ __cached__ __file__"

#endif

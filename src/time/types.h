/* Classes as values: what a template calls to make a date, and reads class methods from. */
#ifndef AIRPACT_TIME_TYPES_H
#define AIRPACT_TIME_TYPES_H

#include "value/object.h"

extern const Class TYPE_CLASS;

/* A constant. The members of `instances` serve it too: a method named in `class_members` gets the
 * Type as `self`, and any other takes its instance as the first argument. */
typedef struct {
    Object object; /* {&TYPE_CLASS} */
    const Class *instances;
    Builtin constructor;
    const char *class_members; /* space-separated */
} Type;

/* An object that is a constant of the program. Nothing writes through the Value. */
static inline Value constant_value(const void *object) {
    return object_value((void *)object);
}

/* Python's `cls` in a class method, whose `self` is a Type or an instance. */
const Class *calling_class(Value self);

/* The private members of every module. */
#define MODULE_PRIVATE_MEMBERS "__loader__ __name__ __package__ __spec__"
#define SOURCE_MODULE_PRIVATE_MEMBERS                                                              \
    MODULE_PRIVATE_MEMBERS " __all__ __builtins__ __cached__ __dict__ __file__"

/* A getattr slot for an object whose private members are too many, or too changeable, to list. */
Value refuse_internals(Vm *vm, Value self, Text name);

/* For Python code that uses `value.attribute` without checking the type, when `value` is not of
 * the type it was written for: the AttributeError, or UnsupportedError if it has one. False. */
bool fail_duck_typing(Vm *vm, Value value, const char *attribute);

#endif

/* What the classes of datetime, pendulum and dateutil share: class methods, and duck typing. */
#ifndef AIRPACT_TIME_TYPES_H
#define AIRPACT_TIME_TYPES_H

#include "value/type.h"

/* The class of this folder's Types, which the tables of `instances` serve too. A method named in
 * Type.members gets the Type as `self`, and any other takes its instance as the first argument. */
extern const Class METACLASS;

/* Python's `cls` in a class method, whose `self` is a Type or an instance. */
const Class *calling_class(Value self);

/* A getattr slot for an object whose private members are too many, or too changeable, to list. */
Value refuse_internals(Vm *vm, Value self, Text name);

/* For Python code that uses `value.attribute` without checking the type, when `value` is not of
 * the type it was written for: the AttributeError, or UnsupportedError if it has one. False. */
bool fail_duck_typing(Vm *vm, Value value, const char *attribute);

#endif

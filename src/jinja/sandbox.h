/* How a template reaches into a value: Environment.getattr, getitem and call, under the sandbox.
 * A member that does not exist, or that the sandbox refuses, is an Undefined, never absent. */
#ifndef AIRPACT_JINJA_SANDBOX_H
#define AIRPACT_JINJA_SANDBOX_H

#include "jinja/environment.h"

/* owner.name: the attribute, or else the item. */
Value sandbox_getattr(Vm *vm, const Environment *environment, Value owner, Text name);

/* owner[key]: the item, or else the attribute. */
Value sandbox_getitem(Vm *vm, const Environment *environment, Value owner, Value key);

/* The attribute alone, as the `attr` filter reads it. */
Value sandbox_attribute(Vm *vm, const Environment *environment, Value owner, Text name);

Value sandbox_call(Vm *vm, const Environment *environment, Value callee,
                   const Arguments *arguments);

/* builtin_receiver, which also knows the sandbox's own str.format and str.format_map. */
Value sandbox_receiver(Value callable, const Builtin **method);

#endif

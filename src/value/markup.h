/* markupsafe.Markup: a str with its `markup` flag set. Its methods and operators escape their
 * arguments. value_str and str_concat give plain strs, as str() and "".join() do in Python. */
#ifndef AIRPACT_VALUE_MARKUP_H
#define AIRPACT_VALUE_MARKUP_H

#include "value/value.h"

/* hasattr(value, "__html__"). An object's catch-all may fail, so check vm_failed afterwards. */
bool markup_has_html(Vm *vm, Value value);

/* Markup(value): its str, taken as safe. */
Value markup_of(Vm *vm, Value value);

/* markupsafe.escape(value): Markup is returned as it is. */
Value markup_escape(Vm *vm, Value value);

/* markupsafe.soft_str(value): str(value), except that an instance of a subclass of str, such as
 * Markup, is returned as it is. */
Value markup_soft_str(Vm *vm, Value value);

/* Markup(value).striptags(), a plain str. */
Value markup_strip_tags(Vm *vm, Value value);

#endif

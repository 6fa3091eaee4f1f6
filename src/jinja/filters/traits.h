/* The questions that filters and tests ask about a value's type, as isinstance and hasattr do. */
#ifndef AIRPACT_JINJA_FILTERS_TRAITS_H
#define AIRPACT_JINJA_FILTERS_TRAITS_H

#include "value/object.h"

/* isinstance(value, str). False too when a lazy value fails, with its error pending. */
bool is_string(Vm *vm, Value value);

/* isinstance(value, Mapping), likewise. */
bool is_mapping(Vm *vm, Value value);

/* isinstance(value, Iterable): it has __iter__, whether or not that would succeed. */
bool has_iter(Vm *vm, Value value);

/* hasattr(value, "__getitem__") */
bool has_getitem(Vm *vm, Value value);

#endif

/* The `attribute` argument of sort, map, groupby and their kin: a way from an item to a part of it,
 * such as "address.lines.0". */
#ifndef AIRPACT_JINJA_FILTERS_SELECTOR_H
#define AIRPACT_JINJA_FILTERS_SELECTOR_H

#include "jinja/builtins.h"

typedef struct {
    const Environment *environment;
    const Value *keys; /* followed in turn; with none, the item itself is selected */
    size_t key_count;
    Value fallback;   /* stands in for each Undefined on the way, unless absent or None */
    bool ignore_case; /* a selected str is put in lower case */
} Selector;

/* `self` is the filter's. `attribute` may be absent or None. */
bool selector_init(Vm *vm, Selector *selector, Value self, Value attribute);

/* Sets `ignore_case` from a filter's `case_sensitive` argument, which is false when absent. */
bool selector_set_case(Vm *vm, Selector *selector, Value case_sensitive);

Value selector_apply(Vm *vm, const Selector *selector, Value item);

#endif

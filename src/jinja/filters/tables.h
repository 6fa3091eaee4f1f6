/* The filters, one table for each file of this folder. jinja/builtins.h says how they are declared.
 *
 * Jinja's filters are Python functions that check little, so which error a wrong argument raises,
 * and when, follows from the operations that they apply to it. These apply the same operations in
 * the same order, and take a short cut only where it cannot be told apart. */
#ifndef AIRPACT_JINJA_FILTERS_TABLES_H
#define AIRPACT_JINJA_FILTERS_TABLES_H

#include "jinja/builtins.h"

extern const Builtin COLLECTION_FILTERS[];
extern const Builtin ESCAPING_FILTERS[];
extern const Builtin LAZY_FILTERS[];
extern const Builtin NUMBER_FILTERS[];
extern const Builtin ORDERING_FILTERS[];
extern const Builtin PPRINT_FILTERS[];
extern const Builtin STRING_FILTERS[];
extern const Builtin URLIZE_FILTERS[];
extern const Builtin WORDWRAP_FILTERS[];

extern const Builtin LIPSUM_FUNCTION;

#endif

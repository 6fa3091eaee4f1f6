/* Finds a filter by name. */
#include "jinja/filters/tables.h"

/* The most used come first. */
static const Builtin *const TABLES[] = {
    COLLECTION_FILTERS, STRING_FILTERS,   NUMBER_FILTERS, ESCAPING_FILTERS, LAZY_FILTERS,
    ORDERING_FILTERS,   WORDWRAP_FILTERS, PPRINT_FILTERS, URLIZE_FILTERS,
};

const Builtin *jinja_filter(Text name) {
    const Builtin *filter = NULL;
    for (size_t i = 0; !filter && i < COUNT_OF(TABLES); i++) {
        filter = builtin_find(TABLES[i], name);
    }
    return filter;
}

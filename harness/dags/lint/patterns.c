/* Keeps each compiled pattern, since compiling one costs far more than a search with it. The table
 * has no lock: lint runs in one thread. */
#include "dags/lint/patterns.h"

#include <assert.h>

const GRegex *compiled(const char *pattern) {
    static GHashTable *known;
    if (!known) {
        known = g_hash_table_new(g_str_hash, g_str_equal);
    }
    GRegex *regex = g_hash_table_lookup(known, pattern);
    if (!regex) {
        regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
        assert(regex);
        g_hash_table_insert(known, (char *)g_regex_get_pattern(regex), regex);
    }
    return regex;
}

bool text_matches(const char *pattern, Text text) {
    return g_regex_match_full(compiled(pattern), text.length ? text.data : "", (gssize)text.length,
                              0, 0, NULL, NULL);
}

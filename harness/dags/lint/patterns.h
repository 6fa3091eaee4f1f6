/* Searching text with a regular expression. Both are bytes, and need not be UTF-8. */
#ifndef AIRPACT_DAGS_LINT_PATTERNS_H
#define AIRPACT_DAGS_LINT_PATTERNS_H

#include <glib.h>

#include "base/text.h"

/* The pattern is compiled on its first use and is never freed, so it must not be made of the user's
 * text. The same holds for the two calls below. */
const GRegex *compiled(const char *pattern);

bool text_matches(const char *pattern, Text text);

static inline bool matches(const char *pattern, const char *text) {
    return text_matches(pattern, text_of(text));
}

/* Whether it can stand after a dot, or as a variable. */
static inline bool is_plain_name(const char *text) {
    return matches("^[A-Za-z_]\\w*\\z", text);
}

#endif

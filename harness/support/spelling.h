/* "Did you mean": the known word nearest to a misspelt one. */
#ifndef AIRPACT_SUPPORT_SPELLING_H
#define AIRPACT_SUPPORT_SPELLING_H

/* One of the NULL-terminated `known`, or NULL when none is near enough to be a likely slip. */
const char *nearest_word(const char *word, const char *const *known);

/* "did you mean 'x'?", or failing that "expected one of: a, b". The caller frees it. */
char *spelling_hint(const char *word, const char *const *known);

#endif

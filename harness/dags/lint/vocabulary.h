/* The names that one version of Airflow gives to templates, as they were discovered in it. */
#ifndef AIRPACT_DAGS_LINT_VOCABULARY_H
#define AIRPACT_DAGS_LINT_VOCABULARY_H

#include "airflow/release.h"
#include "support/json.h"

/* An `owner` is the expression for an object, such as "ti", or NULL for the context itself. */
typedef struct {
    const char *version;
    const Release *release;
    const json_t *chosen; /* its context.json */
    json_t *all;          /* version: context.json, of every recorded version */
} Vocabulary;

/* It borrows `version`. */
bool vocabulary_load(Vocabulary *vocabulary, const char *version, GError **error);
void vocabulary_clear(Vocabulary *vocabulary);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Vocabulary, vocabulary_clear)

/* The object whose keys are the names of `owner`. */
json_t *vocabulary_names(const Vocabulary *vocabulary, const char *owner);
json_t *vocabulary_filters(const Vocabulary *vocabulary, bool tests);

bool vocabulary_has(const Vocabulary *vocabulary, const char *owner, Text name);
bool vocabulary_ever_had(const Vocabulary *vocabulary, const char *owner, Text name);

/* Whether the name's type in this version is `type`. */
bool vocabulary_type_is(const Vocabulary *vocabulary, const char *owner, Text name,
                        const char *type);

/* The key of `names` that `word` is likely a slip for, or NULL. It belongs to `names`. */
const char *nearest_name(json_t *names, Text word);

/* The same, if the two are so close that it is safe to offer. */
const char *intended_name(json_t *names, Text word);

#endif

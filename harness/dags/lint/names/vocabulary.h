/* The names that one version of Airflow gives to templates, as they were discovered in it. */
#ifndef AIRPACT_DAGS_LINT_NAMES_VOCABULARY_H
#define AIRPACT_DAGS_LINT_NAMES_VOCABULARY_H

#include "airflow/release.h"
#include "judge/discovered.h"

/* An `owner` is the expression for an object, such as "ti", or NULL for the context itself. */
typedef struct {
    const char *version;
    const Release *release;
    struct RecordedNames *names;
} Vocabulary;

/* It borrows `version`. */
bool vocabulary_load(Vocabulary *vocabulary, const char *version, GError **error);
void vocabulary_clear(Vocabulary *vocabulary);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Vocabulary, vocabulary_clear)

/* The version's names with their types and signatures. It belongs to the vocabulary. */
const DiscoveredContext *vocabulary_details(const Vocabulary *vocabulary);

/* The keys that the context has in any recorded version, and then NULL. They belong to the
 * vocabulary. */
const char *const *vocabulary_all_keys(const Vocabulary *vocabulary);

/* nearest_name and intended_name, below, among the names of `owner`; and among the filters or
 * tests. The name belongs to the vocabulary. */
const char *vocabulary_nearest(const Vocabulary *vocabulary, const char *owner, Text word);
const char *vocabulary_intended(const Vocabulary *vocabulary, const char *owner, Text word);
const char *vocabulary_intended_filter(const Vocabulary *vocabulary, bool is_test, Text word);

bool vocabulary_has(const Vocabulary *vocabulary, const char *owner, Text name);
bool vocabulary_has_method(const Vocabulary *vocabulary, const char *owner, Text name);
bool vocabulary_has_filter(const Vocabulary *vocabulary, Text name);
bool vocabulary_ever_had(const Vocabulary *vocabulary, const char *owner, Text name);

/* The key of `names` that `word` is likely a slip for, or NULL. It belongs to `names`. */
const char *nearest_name(json_t *names, Text word);

/* The same, if the two are so close that it is safe to offer. */
const char *intended_name(json_t *names, Text word);

#endif

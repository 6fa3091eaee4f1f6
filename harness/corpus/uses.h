/* What a scenario uses, as a set of words such as "name:ti.xcom_pull", "filter:ds" and
 * "key:dag.native". The words come from its parsed templates and its keys, never from its id or
 * tags, so any scenario has them. docs/features.md lists the kinds.
 *
 * A set owns its words, and the caller owns each set. */
#ifndef AIRPACT_CORPUS_USES_H
#define AIRPACT_CORPUS_USES_H

#include "support/json.h"

GHashTable *words_new(void);
void words_add(GHashTable *words, const char *kind, Text name);

GHashTable *uses_of_scenario(json_t *scenario);

/* Those of its uses that no single tag makes: its keys, its values and the shape of its fields. */
GHashTable *uses_beside_tags(GHashTable *uses);

/* Adds what the tags of `source` use, and those of the files of `scenario` that it names. In
 * template_uses.c. */
void add_template_uses(GHashTable *uses, Text source, const json_t *scenario);

/* Whether `text` has a marker that starts a Jinja tag. */
bool holds_jinja(Text text);

#endif

/* What a target won't deploy: scenario keys, each named by a dotted path such as `dag.native`. */
#ifndef AIRPACT_TARGET_REFUSALS_H
#define AIRPACT_TARGET_REFUSALS_H

#include "target/observation.h"

typedef struct Refusals Refusals;

/* Adds `key` to `*refusals`, which is made if it is NULL. Fails if no scenario has such a key. */
bool refusals_add(Refusals **refusals, const char *key, GError **error);

/* What the target would answer if `scenario` gives a refused key another value than its default, or
 * else an observation of nothing. `refusals` may be NULL. The caller clears the result. */
Observation declared_refusal(const Refusals *refusals, const json_t *scenario);

void refusals_free(Refusals *refusals);

#endif

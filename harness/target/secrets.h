/* The values that `pass_env` hands to a target. Whatever a target says may hold one, so its words
 * are masked before they are cut, quoted, shown or stored. Verdicts are given on the words as they
 * came, so that a value such as "1" changes none. */
#ifndef AIRPACT_TARGET_SECRETS_H
#define AIRPACT_TARGET_SECRETS_H

#include "target/observation.h"
#include "target/target.h"

/* Adds `value` in each spelling that a program is likely to print. */
void target_add_secret(Target *target, const char *value);

/* `text` as valid UTF-8, with *** for each secret. The caller frees it. NULL stays NULL. */
char *mask_text(const Target *target, const char *text);

/* The same for text whose start was cut off, perhaps inside a secret. */
char *mask_tail(const Target *target, const char *text);

/* A new reference to a greeting or an observation, masked in all but its id, protocol and engine. A
 * value that the fields of Airflow's `answer` hold too is no secret in the target's fields, and
 * stays there. Either may be NULL. */
json_t *mask_reply(const Target *target, const json_t *reply, const Observation *answer);

#endif

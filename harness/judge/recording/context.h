/* recordings/VERSION/context.json of the bundled corpus: the keys, members, filters, tests and tags
 * that were discovered in that version of Airflow, beside "format" and "versions". The caller owns
 * each result. This is the document, for storing and comparing; judge/discovered.h reads what it
 * says. */
#ifndef AIRPACT_JUDGE_RECORDING_CONTEXT_H
#define AIRPACT_JUDGE_RECORDING_CONTEXT_H

#include "target/pool.h"

/* The versions that have one, such as "3.3". */
GStrv recorded_versions(void);

char *recorded_context_path(const char *version);
json_t *recorded_context_read(const char *version, GError **error);
bool recorded_context_write(const char *version, const json_t *context, GError **error);

/* The same document, from the live Airflow of `pool`. */
json_t *discover_context(Pool *pool, GError **error);

/* Where the two differ, their versions aside: each place as "members.ti.members.x is new". */
GPtrArray *context_differences(const json_t *recorded, const json_t *fresh);

#endif

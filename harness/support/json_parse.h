/* Parses JSON where there is much of it: answers, recordings and scenarios. */
#ifndef AIRPACT_SUPPORT_JSON_PARSE_H
#define AIRPACT_SUPPORT_JSON_PARSE_H

#include "support/json.h"

/* A new reference to what json_loadb makes of `text` with JSON_ALLOW_NUL, or NULL where that fails.
 * It takes half the time, and does not say what is wrong: ask json_loadb for that. */
json_t *json_parse(Text text);

/* The same, but equal strings or integers may be one value, so nobody may change one in place.
 * That saves most of the memory of a long document which repeats itself. */
json_t *json_parse_shared(Text text);

#endif

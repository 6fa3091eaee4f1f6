/* Holds a target's line to one of the JSON Schemas in harness/schemas. */
#ifndef AIRPACT_TARGET_SCHEMA_H
#define AIRPACT_TARGET_SCHEMA_H

#include "support/json.h"

/* A new reference to the bundled schema `name`, such as "greeting". */
json_t *schema_load(const char *name, GError **error);

/* The first way in which `line` breaks `schema`, in words that the caller frees; NULL if none. */
char *schema_find_flaw(const json_t *schema, const json_t *line);

#endif

/* Finding secrets that are written out in a line of a user's file, so that a rule can report them
 * and nothing else shows them. A secret is a literal under one of Airflow's sensitive names, the
 * password of a URL or of curl's `-u`, or a bearer token. */
#ifndef AIRPACT_DAGS_LINT_SECRETS_H
#define AIRPACT_DAGS_LINT_SECRETS_H

#include <glib.h>

#include "base/text.h"

/* Both are parts of the text that was searched. */
typedef struct {
    Text name; /* empty for the password of a URL */
    Text value;
    bool is_variable; /* the value is no literal, but the name of a constant in capitals */
} Secret;

/* A new array of Secret, in order; NULL if the text has none. */
GArray *secrets_in(const char *text);

/* Whether the value is the secret itself. In `TOKEN=ABC`, the shell takes capitals for a text. */
bool secret_is_literal(Secret secret);

/* A new copy of the text, with a `*` for each character of its secrets. */
char *without_secrets(const char *text);

#endif

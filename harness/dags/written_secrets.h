/* Takes the secrets that are written out in a team's files out of what was read from them, before
 * any template is evaluated. So no filter, error message or target has one to show. What counts as
 * a secret is decided in lint/secrets.h. */
#ifndef AIRPACT_DAGS_WRITTEN_SECRETS_H
#define AIRPACT_DAGS_WRITTEN_SECRETS_H

#include "dags/folder.h"

/* What each byte of a secret becomes: in a text for people, and in one that a target renders and
 * that bash must read as one plain word. */
enum { SECRET_FILL_SHOWN = '*', SECRET_FILL_SENT = 'x' };

/* Overwrites the secrets in the folder's strings, macros and reasons, and has the same done to each
 * template file that its DAGs load. Every text keeps its length, and so its places.
 *
 * With SECRET_FILL_SENT, a param that holds a secret becomes opaque. Otherwise params under
 * sensitive names are left to secrets_take_params, which needs their real values. */
void folder_hide_secrets(Folder *folder, char fill);

/* A new copy of a template, of the same length, with its secrets overwritten; NULL if it has none.
 * Its Jinja code stays as it is, but for the text of string literals. */
char *template_without_secrets(Text template, char fill);

/* Overwrites in a message the texts that `names`, which are params or macros, have under the name
 * of a secret. It is for lint, whose rules must see the real values. */
void hide_named_secrets(char *message, const Names *names);

#endif

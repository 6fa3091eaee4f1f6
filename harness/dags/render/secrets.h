/* Keeps secrets out of previews and upgrades. Each is replaced by an opaque value before a template
 * or a DAG file can read it, so that no filter, slice or error message has a secret to show. */
#ifndef AIRPACT_DAGS_RENDER_SECRETS_H
#define AIRPACT_DAGS_RENDER_SECRETS_H

#include "airflow/scenario.h"
#include "dags/symbolic/opaque.h"
#include "support/json.h"

/* What stands for a secret. It prints as ***. The reader knows it too, in source/samples.py. */
#define OPAQUE_SECRET OPAQUE_START "masked_secret" OPAQUE_END

/* As in Airflow, a shorter secret is not masked where it merely occurs: that would garble dates. */
enum { SHORTEST_MASKED = 5 };

/* The spellings of the secrets that were taken out, to be masked where a file repeats them. */
typedef struct Secrets Secrets;

/* Takes the secrets out of `variables` and `connections`, which are texts by name or NULL. Each
 * connection becomes JSON, or empty if Airflow could not read it. `for_reader` gets the members
 * that docs/reader.md lists for `--samples`. The caller frees the result; NULL past a limit. */
Secrets *secrets_take(json_t *variables, json_t *connections, const Release *release,
                      json_t *for_reader, GError **error);
void secrets_free(Secrets *secrets);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Secrets, secrets_free)

/* Takes the secrets out of the scenario's params and conf. Gives a list of all texts to mask, with
 * those of `known`, which may be NULL and which the list borrows from. */
Value secrets_take_params(Vm *vm, Scenario *scenario, const Secrets *known);

/* A new copy of a rendered text that is fit to show: without `spellings`, which secrets_take_params
 * gave or which is absent, and without what the text itself shows to be a secret. */
GString *secrets_mask(Text text, Value spellings);

#endif

/* What the statements before a place in a template define. From them it makes a probe: a whole
 * template that prints expressions as they would be evaluated at that place. */
#ifndef AIRPACT_LSP_ASSIST_SCOPE_H
#define AIRPACT_LSP_ASSIST_SCOPE_H

#include "lsp/assist/site.h"

/* Stands before each expression's output, and after the last. It is no character of any text. */
#define PROBE_MARK ";\uFDD0" /* the `;` ends a secret, whose mask would else cover the mark */

/* Owns its members. */
typedef struct {
    const Site *site;
    GString *code;    /* the statements, with the blocks around the place left open */
    GArray *blocks;   /* those, outermost first */
    GPtrArray *names; /* of the variables, in the order of their definitions */
} Locals;

/* From the site's statements that end at or before `offset`. The caller frees it. */
Locals *locals_at(const Site *site, size_t offset);
void locals_free(Locals *locals);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Locals, locals_free)

/* The word that closes the innermost open block, such as "endfor", or NULL. The caller frees it. */
char *locals_closing_word(const Locals *locals);

/* The last of the words that the statement defines, if it is a `set`, `for` or `with`; or else 0.
 */
int tag_targets_end(const Tag *tag);

/* A new probe of the NULL-terminated `expressions`. One that `is_bare` leaves the statements out,
 * for when they don't compile, and has an opaque value for each variable. */
char *locals_probe(const Locals *locals, char *const *expressions, bool is_bare);

/* The probe as a string of the site's task. */
DagString probe_string(const Site *site, const char *probe);

#endif

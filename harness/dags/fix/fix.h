/* `--fix`: rewrites files, as far as that can be proved to keep each task's values.
 *
 * A fix goes in rounds, until one proves nothing more; so a second fix finds nothing to do. It runs
 * none of the user's code, and only changes its draft: to write that is up to the caller. */
#ifndef AIRPACT_DAGS_FIX_FIX_H
#define AIRPACT_DAGS_FIX_FIX_H

#include "dags/fix/proof.h"
#include "dags/lint/lint.h"
#include "dags/upgrade/comparison.h"

typedef struct {
    Draft *draft;
    Overlay *overlay;         /* the draft's changed files */
    GPtrArray *made;          /* of Rewrite, each at its place before its round */
    GPtrArray *left;          /* of Rewrite, each at its place in the overlay */
    GPtrArray *plans;         /* owns them */
    Findings *first_findings; /* from fix_lint: those of the files on disk, less the baseline's */
} Fix;

/* Each result is the caller's. */

/* Keeps what the tasks get today under `options->to` too. */
Fix *fix_upgrade(const ProofOptions *options, GError **error);

/* Applies the safe fixes of lint's findings, but for those in `baseline`, which may be NULL. */
Fix *fix_lint(char *const *paths, LintOptions options, const char *baseline, GError **error);

void fix_free(Fix *fix);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Fix, fix_free)

/* Each puts the reason why a rewrite was left before the advice on what remains. */
void fix_explain_changes(const Fix *fix, DagComparison *comparison);
void fix_explain_findings(const Fix *fix, Findings *findings);

#endif

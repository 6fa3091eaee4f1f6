/* Checks every template of a folder under each kind of run that its DAG can have. */
#ifndef AIRPACT_DAGS_LINT_LINT_H
#define AIRPACT_DAGS_LINT_LINT_H

#include "dags/lint/findings.h"
#include "dags/lint/names/vocabulary.h"
#include "target/declarations.h"

typedef struct {
    const Vocabulary *vocabulary;
    Declarations declared;  /* borrowed */
    ReaderOptions reader;   /* from dag_reader_options, for the vocabulary's release */
    const Overlay *overlay; /* files that are given as text, or NULL */
    bool gives_advice;      /* also that of a rule which is on by default */
    bool is_off[RULE_COUNT];
} LintOptions;

/* Sets which rules are on, by the declared settings and these further ones. `disabled` is
 * NULL-terminated, or NULL. Fails on a name that no rule has. */
bool lint_choose_rules(LintOptions *options, bool advice, char *const *disabled, GError **error);

/* Checks the DAG files and folders among `paths`, which is NULL-terminated, and takes any other
 * file for a template. A path may name a file of the overlay that is not on disk. The caller owns
 * the findings, which are sorted, and frees them before the overlay. */
Findings *lint_paths(char *const *paths, const LintOptions *options, GError **error);

/* How the reader must read files for such a lint. */
ReaderOptions lint_reader_options(const LintOptions *options);

/* The file for whose sake a folder is linted. */
typedef struct {
    const char *file;
    const char *root;  /* of the repository, or NULL; it tells tests and other tools' files */
    bool may_be_stray; /* there are DAGs near it, so it is checked even if no task uses it */
} LintSubject;

/* The same lint of files that have been read. It adds a copy of the path of each file that a
 * template came from to the set `used`. */
Findings *lint_folder(const Folder *folder, LintSubject subject, const LintOptions *options,
                      GHashTable *used);

#endif

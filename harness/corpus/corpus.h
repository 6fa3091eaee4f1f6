/* Finds and loads case files, and picks the scenarios that a command works on. */
#ifndef AIRPACT_CORPUS_CORPUS_H
#define AIRPACT_CORPUS_CORPUS_H

#include "corpus/case.h"
#include "corpus/selection.h"

typedef struct {
    GPtrArray *scenarios; /* the selected `const CaseScenario *`, by file and then as written */
    GPtrArray *files;     /* every CaseFile that was loaded */
    GTree *folders;    /* a set of the absolute path of every folder that was searched for them */
    bool whole_bundle; /* it holds all of the bundled corpus, whatever else it holds */
} Corpus;

/* `arguments` are the command line's CASES. Each is a file, a folder, or else a family, case id or
 * scenario id of the default corpus; with none, that corpus is taken whole. The default corpus is
 * the bundled one and `own_folders`. Both lists are NULL or NULL-terminated.
 *
 * Selecting nothing is an error. The caller owns the result. */
Corpus *corpus_load(char *const *arguments, char *const *own_folders, const Selection *selection,
                    GError **error);

Corpus *corpus_new(void); /* an empty one */
void corpus_free(Corpus *corpus);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Corpus, corpus_free)

#endif

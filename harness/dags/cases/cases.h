/* A user's templates as a corpus: one case for each template and kind of run. Its family is its
 * DAG, and its file and line are where the template was written. */
#ifndef AIRPACT_DAGS_CASES_CASES_H
#define AIRPACT_DAGS_CASES_CASES_H

#include "corpus/corpus.h"
#include "dags/folder.h"

/* The caller owns the corpus, whose scenarios have no answers yet. `*left_out` counts the templates
 * that need the user's own Python, that vary, or that could not be resolved. */
Corpus *corpus_of_folder(const Folder *folder, size_t *left_out);

#endif

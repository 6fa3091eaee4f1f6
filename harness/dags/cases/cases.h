/* A user's templates as a corpus: a case for each template and run that is tried. Its family is its
 * DAG, and its file and line are where the template was written. */
#ifndef AIRPACT_DAGS_CASES_CASES_H
#define AIRPACT_DAGS_CASES_CASES_H

#include "airflow/release.h"
#include "corpus/corpus.h"
#include "dags/folder.h"

/* The caller owns the corpus. A file that could not be read is a case too, whose answer says so;
 * the others have no answers yet. What no case covers is appended to `not_checked`, as an
 * UncheckedPlace. */
Corpus *corpus_of_folder(const Folder *folder, const Release *release, GArray *not_checked);

#endif

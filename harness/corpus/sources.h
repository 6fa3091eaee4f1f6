/* Finds case files, and reads their text. */
#ifndef AIRPACT_CORPUS_SOURCES_H
#define AIRPACT_CORPUS_SOURCES_H

#include "support/failure.h"

/* The folder of this name holds no cases, and is never searched. */
#define RECORDINGS_FOLDER "recordings"

/* Adds to `files` the file at `path`, or every .lua file under the folder at `path` in the order of
 * their names, and to the set `folders` each folder searched that it doesn't hold yet. Both get
 * absolute paths whose folders hold no link, so one file has one path. */
bool find_case_files(const char *path, GPtrArray *files, GTree *folders, GError **error);

/* The names in a folder, sorted, without hidden ones. The caller owns the result. */
GPtrArray *list_folder(const char *folder, GError **error);

/* The file's UTF-8 text, which the caller frees. */
char *read_case_source(const char *path, GError **error);

#endif

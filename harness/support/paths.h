/* Where airpact's own files are, and how it treats the user's. The caller frees each string. */
#ifndef AIRPACT_SUPPORT_PATHS_H
#define AIRPACT_SUPPORT_PATHS_H

#include "support/failure.h"

/* A bundled file, named as in the checkout: "cases", "lua", "reports/assets". An installation
 * has the same layout under share/airpact. */
char *bundled_path(const char *relative);

/* A program that stands beside this one. */
char *sibling_program(const char *name);

/* `path` as a person would type it: relative when it is inside the working folder. */
char *display_path(const char *path);

/* Replaces the file atomically, making its folder first. One that exists keeps its mode and owner.
 * A device or a pipe is refused. */
bool write_file(const char *path, const char *bytes, size_t length, GError **error);

/* Deletes a scratch folder. Links are removed, never followed. */
void remove_tree(const char *path);

#endif

/* The user's files as lines of text, for excerpts, ignore comments and edits.
 *
 * A file is read when it is first needed. One that cannot be read, or is too large, is empty.
 */
#ifndef AIRPACT_DAGS_LINT_SOURCES_H
#define AIRPACT_DAGS_LINT_SOURCES_H

#include "dags/location.h"
#include "dags/overlay.h"

typedef struct {
    char *path;
    char *text;   /* without a byte order mark, and with \n for each line ending */
    char **lines; /* which share one block, at the first */
    int count;
    GArray *open_quotes; /* the string that is open at the start of each line; see edits.c */
} Source;

typedef struct Sources Sources;

/* It borrows `overlay`, which may be NULL. */
Sources *sources_new(const Overlay *overlay);
void sources_free(Sources *sources);

/* It belongs to `sources`, and so does each line. */
Source *sources_get(Sources *sources, const char *path);

/* The same for a file that is not on the disk, and has this text. */
Source *sources_add(Sources *sources, const char *path, const char *text);

/* Line `line`, counted from 1, or "" if there is none. */
const char *source_line(const Source *source, int line);

/* What the line has from `at` on. */
const char *source_from(const Source *source, Location at);

/* Whether the file has exactly `text` at `at`. */
bool source_has(const Source *source, Location at, Text text);

/* From `start` to the end of its line: the range of what has no known end. */
Range source_rest_of_line(const Source *source, Location start);

#endif

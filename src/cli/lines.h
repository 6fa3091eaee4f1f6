/* Standard input, line by line, in bounded memory. */
#ifndef AIRPACT_CLI_LINES_H
#define AIRPACT_CLI_LINES_H

#include <glib.h>

#include "base/text.h"

/* Start one with a new GString, which the caller frees. */
typedef struct {
    GString *bytes;
    size_t start; /* of what has not been handed out */
} Lines;

/* Gives the next line without its newline, valid until the next call; false at the end. A line
 * longer than `limit` is cut, but stays longer than that. */
bool lines_next(Lines *lines, size_t limit, Text *line);

#endif

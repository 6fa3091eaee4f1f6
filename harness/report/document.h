/* What the JSON reports on DAG files share. */
#ifndef AIRPACT_REPORT_DOCUMENT_H
#define AIRPACT_REPORT_DOCUMENT_H

#include "support/json.h"

/* A new object with the `file`, as a person would type it, and the `line`. */
json_t *file_line_json(const char *file, int line);

/* Appends the object, with a line for each item of its lists, so that it can be searched and
 * compared as text. A CI runner finds no command in it. */
void append_json_document(GString *out, json_t *document);

#endif

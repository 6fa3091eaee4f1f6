/* The context matrix for the terminal, in Markdown and as JSON. The first two give a count for each
 * group, and then the names that differ. */
#ifndef AIRPACT_REPORT_CONTEXT_H
#define AIRPACT_REPORT_CONTEXT_H

#include "analysis/context.h"

/* With `everything`, each name is listed. Otherwise missing members are only named. */
void append_context_text(GString *out, const ContextMatrix *matrix, bool everything);
void append_context_markdown(GString *out, const ContextMatrix *matrix);

/* A new reference, shaped as docs/reports.md says. */
json_t *context_matrix_json(const ContextMatrix *matrix);

#endif

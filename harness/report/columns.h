/* Texts side by side in a terminal. */
#ifndef AIRPACT_REPORT_COLUMNS_H
#define AIRPACT_REPORT_COLUMNS_H

#include <glib.h>

/* Appends the NULL-terminated `texts` as columns of `width` characters, folding longer lines. */
void append_columns(GString *out, char *const *texts, size_t width);

/* The characters in the longest line of `text`, as append_columns shows it. */
size_t widest_line(const char *text);

#endif

/* Texts in columns of a given width. */
#ifndef AIRPACT_REPORT_COLUMNS_H
#define AIRPACT_REPORT_COLUMNS_H

#include <glib.h>

/* Appends the NULL-terminated `texts` as columns of `width` characters, folding longer lines. */
void append_columns(GString *out, char *const *texts, size_t width);

/* The characters in the longest line of `text`, as append_columns shows it. */
size_t widest_line(const char *text);

/* Appends the words of `text`, folded into lines of at most `width` bytes that start with `indent`.
 */
void append_paragraph(GString *out, const char *text, const char *indent, size_t width);

#endif

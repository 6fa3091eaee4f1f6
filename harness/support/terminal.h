/* Writing for people: colour, and users' text made safe for a terminal. */
#ifndef AIRPACT_SUPPORT_TERMINAL_H
#define AIRPACT_SUPPORT_TERMINAL_H

#include <glib.h>
#include <stdio.h>

#include "base/text.h"

/* Escape sequences, all empty unless `stream` is a terminal and NO_COLOR is unset or empty. */
typedef struct {
    const char *bold, *dim, *red, *green, *yellow, *reset;
} Palette;

Palette palette_for(FILE *stream);

/* Appends `text` with control characters, direction marks and invalid bytes spelt as escapes.
 * Newlines and tabs pass. */
void append_printable(GString *out, Text text);

/* The same on one line, with whitespace shown: a newline, a tab, and any space that is easy to miss
 * (at an end or beside another) each get a sign. */
void append_visible(GString *out, Text text);

/* printf through append_printable. Use it for anything that holds users' or targets' text. */
void print_safely(FILE *stream, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Appends `word` so that a shell reads it as one word, in quotes only if it needs them. */
void append_shell_word(GString *out, const char *word);

/* "s" unless `count` is one. */
static inline const char *plural(size_t count) {
    return count == 1 ? "" : "s";
}

/* Turns the line breaks of `text`, which may be NULL, into spaces, and gives it back. */
char *on_one_line(char *text);

#endif

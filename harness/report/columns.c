/* Lays texts out in columns. Each character is taken to be one cell of the terminal wide. */
#include "report/columns.h"

#include "support/terminal.h"

static char *printable(const char *text) {
    GString *out = g_string_new(NULL);
    append_printable(out, text_of(text));
    return g_strdelimit(g_string_free(out, FALSE), "\t", ' ');
}

size_t widest_line(const char *text) {
    g_autofree char *shown = printable(text);
    size_t widest = 0;
    size_t width = 0;
    for (const char *next = shown; *next; next = g_utf8_next_char(next)) {
        width = *next == '\n' ? 0 : width + 1;
        widest = MAX(widest, width);
    }
    return widest;
}

/* Appends the next row of one column, and moves `*rest` past it. Gives its width. */
static size_t append_row(GString *out, const char **rest, size_t width) {
    const char *end = *rest;
    size_t taken = 0;
    for (; *end && *end != '\n' && taken < width; taken++) {
        end = g_utf8_next_char(end);
    }
    g_string_append_len(out, *rest, end - *rest);
    *rest = *end == '\n' ? end + 1 : end;
    return taken;
}

void append_columns(GString *out, char *const *texts, size_t width) {
    g_assert(width > 0);
    g_autoptr(GPtrArray) shown = g_ptr_array_new_with_free_func(g_free);
    for (; *texts; texts++) {
        g_ptr_array_add(shown, printable(*texts));
    }
    g_autofree const char **rests = g_memdup2(shown->pdata, shown->len * sizeof *rests);
    for (bool has_more = shown->len > 0; has_more;) {
        has_more = false;
        for (size_t i = 0; i < shown->len; i++) {
            size_t taken = append_row(out, &rests[i], width);
            if (i + 1 < shown->len) {
                g_string_append_printf(out, "%*s │ ", (int)(width - taken), "");
            }
            has_more |= *rests[i] != '\0';
        }
        g_string_append_c(out, '\n');
    }
}

void append_paragraph(GString *out, const char *text, const char *indent, size_t width) {
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    size_t column = 0;
    for (char **word = words; *word; word++) {
        if (column > 0 && column + 1 + strlen(*word) > width) {
            g_string_append_c(out, '\n');
            column = 0;
        }
        const char *lead = column > 0 ? " " : indent;
        g_string_append_printf(out, "%s%s", lead, *word);
        column += strlen(lead) + strlen(*word);
    }
    g_string_append_c(out, '\n');
}

/* Escaping for GitHub's Markdown. */
#include "support/markdown.h"

#include "support/terminal.h"

static GString *one_line(const char *text) {
    GString *line = g_string_new(NULL);
    append_printable(line, text_of(text));
    g_strdelimit(line->str, "\n\t", ' ');
    return line;
}

void append_markdown_text(GString *out, const char *text) {
    g_autoptr(GString) line = one_line(text);
    for (const char *c = line->str; *c; c++) {
        if (strchr("\\`*_[]<>&|~#!$@", *c) || g_str_has_prefix(c, "://")) {
            g_string_append_c(out, '\\');
        }
        g_string_append_c(out, *c);
    }
}

static size_t longest_backtick_run(const char *text) {
    size_t longest = 0;
    while ((text = strchr(text, '`'))) {
        size_t run = strspn(text, "`");
        longest = MAX(longest, run);
        text += run;
    }
    return longest;
}

/* A table would split a code span at a bar, and outside a table the escape for that would show. */
static void append_code_element(GString *out, const char *line) {
    g_string_append(out, "<code>");
    for (const char *c = line; *c; c++) {
        if (g_ascii_ispunct(*c) && !strchr("{}().,'\"%=+-/", *c)) {
            g_string_append_printf(out, "&#%d;", *c);
        } else {
            g_string_append_c(out, *c);
        }
    }
    g_string_append(out, "</code>");
}

void append_markdown_code(GString *out, const char *text) {
    g_autoptr(GString) line = g_string_new(NULL);
    append_visible(line, text_of(text));
    if (line->len == 0 || strchr(line->str, '|')) {
        append_code_element(out, line->str);
        return;
    }
    g_autofree char *fence = g_strnfill(longest_backtick_run(line->str) + 1, '`');
    const char *padding = fence[1] ? " " : "";
    g_string_append_printf(out, "%s%s%s%s%s", fence, padding, line->str, padding, fence);
}

void append_markdown_cell(GString *out, const char *code) {
    g_string_append(out, " | ");
    if (code) {
        append_markdown_code(out, code);
    }
}

void append_markdown_sentence(GString *out, const char *text) {
    g_auto(GStrv) parts = g_strsplit(text, "`", -1);
    for (size_t i = 0; parts[i]; i++) {
        (i % 2 ? append_markdown_code : append_markdown_text)(out, parts[i]);
    }
}

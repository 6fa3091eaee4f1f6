/* Fitting a replacement into the string literal around it. */
#include "dags/lint/edits.h"

#include "dags/lint/patterns.h"

/* The quotes that opened a string literal. */
typedef struct {
    char mark; /* 0 outside a literal */
    bool is_triple;
} Quote;

bool is_python_file(const char *path) {
    return g_str_has_suffix(path, ".py");
}

/* The literal that is open at `end`, given the one that is open at `next` on the same line. */
static Quote scan(Quote open, const char *next, const char *end) {
    for (; next < end && (open.mark || *next != '#'); next++) {
        bool is_triple = next[1] == next[0] && next[2] == next[0];
        if (open.mark && *next == '\\') {
            next++;
        } else if (!open.mark && (*next == '\'' || *next == '"')) {
            open = (Quote){*next, is_triple};
            next += is_triple ? 2 : 0;
        } else if (*next == open.mark && (is_triple || !open.is_triple)) {
            next += open.is_triple ? 2 : 0;
            open = (Quote){0};
        }
    }
    return open;
}

/* The Python literal that is open at `at`. The source remembers what is open at the start of each
 * line, so that a file is scanned only once. */
static Quote python_quote_at(Source *source, Location at) {
    if (!source->open_quotes) {
        source->open_quotes = g_array_new(FALSE, TRUE, sizeof(Quote));
        g_array_set_size(source->open_quotes, 1);
    }
    GArray *known = source->open_quotes;
    while ((int)known->len < at.line) {
        const char *line = source_line(source, (int)known->len);
        Quote next = scan(g_array_index(known, Quote, known->len - 1), line, line + strlen(line));
        g_array_append_val(known, next);
    }
    return scan(g_array_index(known, Quote, at.line - 1), source_line(source, at.line),
                source_from(source, at));
}

bool is_in_python_string(Source *source, Location at) {
    return python_quote_at(source, at).mark != 0;
}

bool is_data_file(const char *path) {
    return g_str_has_suffix(path, ".yaml") || g_str_has_suffix(path, ".yml") ||
           g_str_has_suffix(path, ".json");
}

char *code_for_source(Source *source, Location at, const char *code) {
    /* What has a meaning in some kind of YAML or JSON string is left to people. */
    if (is_data_file(source->path) && matches("['\"\\\\\n#]|: |^[{[]| $", code)) {
        return NULL;
    }
    if (!is_python_file(source->path) || !strpbrk(code, "'\"\\\n")) {
        return g_strdup(code);
    }
    if (strpbrk(code, "\"\\\n")) {
        return NULL;
    }
    /* Jinja takes either kind of quote, so use the one that Python did not. */
    Quote open = python_quote_at(source, at);
    if (open.mark == '\'') {
        return g_strdelimit(g_strdup(code), "'", '"');
    }
    return open.mark ? g_strdup(code) : NULL;
}

/* The rewrites of a fix, for the terminal, as Markdown and as JSON. */
#include "report/fix.h"

#include "dags/symbolic/opaque.h"
#include "report/document.h"
#include "report/github.h"
#include "support/markdown.h"
#include "support/paths.h"
#include "support/terminal.h"

/* Why it was left, or else what it does. The caller frees it. */
static char *words_of(const Rewrite *rewrite) {
    return with_labels(rewrite->obstacle ? rewrite->obstacle : rewrite->summary);
}

static void append_lines(GString *out, const GPtrArray *rewrites) {
    for (size_t i = 0; i < rewrites->len; i++) {
        const Rewrite *rewrite = rewrites->pdata[i];
        g_autofree char *file = display_path(rewrite->location.file);
        g_autofree char *words = words_of(rewrite);
        append_inert(out, file);
        g_string_append_printf(out, ":%d: ", rewrite->location.line);
        if (rewrite->obstacle) {
            g_string_append_printf(out, "%s is left, because ", rewrite->subject);
        }
        append_inert(out, words);
        g_string_append_c(out, '\n');
    }
}

void append_fix_text(GString *out, const Fix *fix, bool is_written) {
    append_lines(out, fix->made);
    append_lines(out, fix->left);
    size_t files = draft_changed_files(fix->draft);
    g_string_append_printf(out, "%s %u rewrite%s in %zu file%s", is_written ? "Made" : "Would make",
                           fix->made->len, plural(fix->made->len), files, plural(files));
    if (fix->left->len > 0) {
        g_string_append_printf(out, "; %u left for you", fix->left->len);
    }
    g_string_append(out, ".\n");
}

static void append_table(GString *out, const char *title, const char *column,
                         const GPtrArray *rewrites) {
    if (rewrites->len > 0) {
        g_string_append_printf(out, "\n### %s\n\n| Where | What | %s |\n|---|---|---|\n", title,
                               column);
    }
    for (size_t i = 0; i < rewrites->len; i++) {
        const Rewrite *rewrite = rewrites->pdata[i];
        g_autofree char *file = display_path(rewrite->location.file);
        g_autofree char *words = words_of(rewrite);
        append_markdown_text(g_string_append(out, "| "), file);
        g_string_append_printf(out, ":%d", rewrite->location.line);
        append_markdown_cell(out, rewrite->subject);
        append_markdown_sentence(g_string_append(out, " | "), words);
        g_string_append(out, " |\n");
    }
}

void append_fix_markdown(GString *out, const Fix *fix) {
    if (fix) {
        append_table(out, "Rewritten", "Now", fix->made);
        append_table(out, "Left for you", "Why", fix->left);
    }
}

static json_t *rewrites_json(const GPtrArray *rewrites) {
    json_t *list = json_array();
    for (size_t i = 0; i < rewrites->len; i++) {
        const Rewrite *rewrite = rewrites->pdata[i];
        g_autofree char *words = words_of(rewrite);
        json_t *item = file_line_json(rewrite->location.file, rewrite->location.line);
        json_object_update_new(item, json_pack("{ss ss?}", "subject", rewrite->subject,
                                               rewrite->obstacle ? "reason" : "rewrite", words));
        json_array_append_new(list, item);
    }
    return list;
}

void add_fix_json(json_t *report, const Fix *fix) {
    if (fix) {
        json_object_set_new(report, "fixed", rewrites_json(fix->made));
        json_object_set_new(report, "not_fixed", rewrites_json(fix->left));
    }
}

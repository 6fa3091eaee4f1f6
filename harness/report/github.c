/* Writing annotations, so that no text in them can start a workflow command of its own. */
#include "report/github.h"

#include "judge/result_text.h"
#include "support/terminal.h"

enum { MOST_ANNOTATIONS = 50 };

static void append_encoded(GString *out, const char *text, const char *special) {
    g_autoptr(GString) printable = g_string_new(NULL);
    append_printable(printable, text_of(text));
    for (const char *c = printable->str; *c; c++) {
        if (strchr(special, *c)) {
            g_string_append_printf(out, "%%%02X", *c);
        } else {
            g_string_append_c(out, *c);
        }
    }
}

void append_inert(GString *out, const char *text) {
    size_t indent = strspn(text, " \t");
    g_autoptr(GString) inert = g_string_new(NULL);
    append_printable(inert, text_of(text));
    if (g_str_has_prefix(text + indent, "::")) {
        g_string_replace(inert, ":", "\\x3a", 1);
    }
    g_string_replace(inert, "\n", "\\n", 0);
    g_string_replace(inert, "##[", "##\\x5b", 0);
    g_string_replace(inert, "##vso[", "##vso\\x5b", 0);
    g_string_append(out, inert->str);
}

void append_annotation(GString *out, const Annotation *annotation) {
    g_string_append_printf(out, "::%s file=", annotation->level);
    append_encoded(out, annotation->file, "%\n:,");
    g_string_append_printf(out, ",line=%d", annotation->line);
    if (annotation->column > 0) {
        g_string_append_printf(out, ",col=%d", annotation->column);
    }
    g_string_append(out, ",title=");
    append_encoded(out, annotation->title, "%\n:,");
    g_string_append(out, "::");
    append_encoded(out, annotation->message, "%\n");
    g_string_append_c(out, '\n');
}

void append_run_annotations(GString *out, const Run *run, const Summary *summary) {
    for (size_t i = 0; i < MIN(summary->unexpected->len, MOST_ANNOTATIONS); i++) {
        const Result *result = summary->unexpected->pdata[i];
        g_autofree char *title =
            g_strdup_printf("%s %s", VERDICT_NAMES[result->verdict], result->id);
        g_autoptr(GString) message = g_string_new(NULL);
        append_result_text(message, run, result, "");
        append_annotation(out, &(Annotation){"error", result->file, result->line, 0, title,
                                             g_strchomp(message->str)});
    }
}

/* Writing annotations, so that no text in them can start a workflow command of its own. */
#include "report/github.h"

#include "judge/result_text.h"
#include "report/cause_text.h"
#include "support/terminal.h"

/* GitHub shows no more errors than this for one step. */
enum { MOST_ANNOTATIONS = 10 };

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

/* Spells as `bracket` the "[" of each "##[" and "##vso[", which are commands anywhere in a line. */
static void escape_brackets(GString *text, const char *bracket) {
    if (!strstr(text->str, "##")) {
        return;
    }
    g_autofree char *raw = g_strdup(text->str);
    g_string_truncate(text, 0);
    for (const char *c = raw; *c; c++) {
        Text before = {raw, (size_t)(c - raw)};
        if (*c == '[' &&
            (text_ends_with(before, TEXT("##")) || text_ends_with(before, TEXT("##vso")))) {
            g_string_append(text, bracket);
        } else {
            g_string_append_c(text, *c);
        }
    }
}

/* Appends a printable line. "::" is a command only at the start of one, after any indent. */
static void append_log_line(GString *out, const char *line) {
    g_autoptr(GString) inert = g_string_new(line);
    if (g_str_has_prefix(line + strspn(line, " \t"), "::")) {
        g_string_replace(inert, ":", "\\x3a", 1);
    }
    escape_brackets(inert, "\\x5b");
    g_string_append(out, inert->str);
}

void append_inert(GString *out, const char *text) {
    g_autoptr(GString) printable = g_string_new(NULL);
    append_printable(printable, text_of(text));
    g_auto(GStrv) lines = g_strsplit(printable->str, "\n", -1);
    g_autofree char *line = g_strjoinv("\\n", lines);
    append_log_line(out, line);
}

void append_inert_line(GString *out, const char *lead, const char *text) {
    append_inert(g_string_append(out, lead), text);
    g_string_append_c(out, '\n');
}

void print_inert(FILE *stream, const GString *log) {
    g_auto(GStrv) lines = g_strsplit(log->str, "\n", -1);
    g_autoptr(GString) out = g_string_new(NULL);
    for (char **line = lines; *line; line++) {
        append_log_line(g_string_append(out, line == lines ? "" : "\n"), *line);
    }
    fputs(out->str, stream);
}

void escape_ci_commands(GString *json) {
    escape_brackets(json, "\\u005b");
}

void append_annotation(GString *out, const Annotation *annotation) {
    g_string_append_printf(out, "::%s ", annotation->level);
    if (annotation->file) {
        append_encoded(g_string_append(out, "file="), annotation->file, "%\n:,");
        g_string_append_printf(out, ",line=%d,", annotation->line);
    }
    if (annotation->column > 0) {
        g_string_append_printf(out, "col=%d,", annotation->column);
    }
    g_string_append(out, "title=");
    append_encoded(out, annotation->title, "%\n:,");
    g_string_append(out, "::");
    append_encoded(out, annotation->message, "%\n");
    g_string_append_c(out, '\n');
}

/* The cause's example, unless one of its unexpected results is in the caller's own files. Those
 * have relative paths, while the bundled corpus lies outside the caller's repository. */
static const Result *result_to_annotate(const Summary *summary, const Cause *cause) {
    if (!g_path_is_absolute(cause->example->file)) {
        return cause->example;
    }
    for (size_t i = 0; i < summary->unexpected->len; i++) {
        const Result *result = summary->unexpected->pdata[i];
        if (!g_path_is_absolute(result->file) &&
            g_strcmp0(result_cause_key(result), cause->key) == 0) {
            return result;
        }
    }
    return cause->example;
}

static void annotate_cause(GString *out, const Run *run, const Summary *summary, const Cause *cause,
                           FileLine target) {
    const Result *result = result_to_annotate(summary, cause);
    FileLine place = {result->file, result->line};
    if (g_path_is_absolute(place.file)) {
        place = target;
    }
    g_autofree char *title = g_strdup_printf("%s: %s", harm_in_words(cause->harm), cause->cause);
    g_autofree char *extent = cause_extent(cause);
    g_autoptr(GString) message = g_string_new(NULL);
    g_string_printf(message, "%s\nFix: %s\n\n", extent, cause->fix);
    append_result_text(message, run, result, "");
    append_annotation(
        out, &(Annotation){"error", place.file, place.line, 0, title, g_strchomp(message->str)});
}

void append_run_annotations(GString *out, const Run *run, const Summary *summary, FileLine target) {
    size_t shown = 0;
    for (size_t i = 0; i < summary->causes->len && shown < MOST_ANNOTATIONS; i++) {
        const Cause *cause = summary->causes->pdata[i];
        if (cause->unexpected > 0) {
            annotate_cause(out, run, summary, cause, target);
            shown++;
        }
    }
    size_t outdated = summary->total.fixed + run->stale->len;
    if (outdated > 0 && shown < MOST_ANNOTATIONS) {
        g_autofree char *message = g_strdup_printf(
            "%zu pinned result%s now pass or are gone. Run `airpact accept` to remove the pins.",
            outdated, plural(outdated));
        append_annotation(out, &(Annotation){"error", target.file, target.line, 0,
                                             "known gaps are out of date", message});
    }
}

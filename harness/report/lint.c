/* Findings for the terminal, for GitHub, and as JSON. */
#include "report/lint.h"

#include "report/github.h"
#include "support/paths.h"

enum { LINT_FORMAT = 1, SHOWN_BEFORE = 60, SHOWN_AFTER = 40 };

/* "task load of orders and 2 more, field sql". The caller frees it. */
static char *whereabouts(const Finding *finding) {
    GString *out = g_string_new(NULL);
    if (finding->task) {
        g_string_append_printf(out, "task %s of ", finding->task);
    }
    g_string_append_printf(out, "DAG %s", finding->dag);
    if (finding->other_tasks) {
        g_string_append_printf(out, " and %zu more task%s", finding->other_tasks,
                               plural(finding->other_tasks));
    }
    if (finding->field) {
        g_string_append_printf(out, ", field %s", finding->field);
    }
    return g_string_free(out, FALSE);
}

static void append_place(GString *out, Location at) {
    g_autofree char *file = display_path(at.file);
    append_printable(out, text_of(file));
    g_string_append_printf(out, ":%d:%d:", at.line, at.column);
}

/* The part of the line around the column, and a caret under it. */
static void append_excerpt(GString *out, const char *source, int column, Palette palette) {
    g_autofree char *line = g_strdelimit(g_utf8_make_valid(source, -1), "\t", ' ');
    long length = g_utf8_strlen(line, -1);
    long caret = MIN(column - 1, length);
    long first = MAX(MIN((long)strspn(line, " "), caret), caret - SHOWN_BEFORE);
    g_autofree char *before = g_utf8_substring(line, first, caret);
    g_autofree char *after = g_utf8_substring(line, caret, MIN(length, caret + SHOWN_AFTER));
    size_t start = g_string_append(out, "    ")->len;
    append_printable(out, text_of(before));
    long width = g_utf8_strlen(out->str + start, -1);
    append_printable(out, text_of(after));
    g_string_append_printf(out, "%s\n    %*s%s^%s\n", length > caret + SHOWN_AFTER ? "…" : "",
                           (int)width, "", palette.bold, palette.reset);
}

static void append_labelled(GString *out, const char *label, const char *text) {
    g_string_append(out, label);
    append_printable(out, text_of(text));
    g_string_append_c(out, '\n');
}

static void append_finding(GString *out, Findings *findings, const Finding *finding,
                           Palette palette) {
    Location at = finding->location;
    g_string_append(out, palette.bold);
    append_place(out, at);
    g_string_append_printf(out, " %s%s:%s ",
                           finding->effect == EFFECT_FAILS ? palette.red : palette.yellow,
                           effect_words(finding->effect), palette.reset);
    g_autofree char *message = g_strdelimit(g_strdup(finding->message), "\n", ' ');
    append_printable(out, text_of(message));
    g_string_append_printf(out, " %s[%s]%s\n", palette.dim, RULES[finding->rule].name,
                           palette.reset);
    append_excerpt(out, findings_source_line(findings, at.file, at.line), at.column, palette);
    g_autofree char *where = whereabouts(finding);
    append_labelled(out, "  in ", where);
    append_labelled(out, "  fix: ", finding->fix);
    g_string_append_c(out, '\n');
}

static void append_omission(GString *out, const Finding *omission) {
    g_autofree char *where = omission->dag ? whereabouts(omission) : NULL;
    g_autofree char *text = where ? g_strdup_printf("%s (%s)", omission->message, where) : NULL;
    append_place(out, omission->location);
    append_labelled(out, " not checked: ", text ? text : omission->message);
}

static void append_totals(GString *out, const Findings *findings, bool everything) {
    size_t counts[EFFECT_ADVICE + 1] = {0};
    size_t total = findings->found->len;
    for (size_t i = 0; i < total; i++) {
        counts[((const Finding *)findings->found->pdata[i])->effect]++;
    }
    g_string_append_printf(out, "%zu finding%s", total, plural(total));
    const char *separator = ": ";
    for (Effect effect = EFFECT_FAILS; effect <= EFFECT_ADVICE; effect++) {
        if (counts[effect]) {
            g_string_append_printf(out, "%s%zu %s", separator, counts[effect],
                                   effect_words(effect));
            separator = ", ";
        }
    }
    g_string_append_printf(
        out, ". Checked %zu template%s in %zu task%s of %zu DAG%s, in %zu file%s",
        findings->templates, plural(findings->templates), findings->tasks, plural(findings->tasks),
        findings->dags, plural(findings->dags), findings->files, plural(findings->files));
    if (findings->silenced) {
        g_string_append_printf(out, "; %zu silenced", findings->silenced);
    }
    if (findings->not_checked->len) {
        g_string_append_printf(out, "; %u not checked%s", findings->not_checked->len,
                               everything ? "" : " (--all lists them)");
    }
    g_string_append(out, ".\n");
}

void append_lint_text(GString *out, Findings *findings, Palette palette, bool everything) {
    for (size_t i = 0; i < findings->found->len; i++) {
        append_finding(out, findings, findings->found->pdata[i], palette);
    }
    for (size_t i = 0; i < findings->not_checked->len; i++) {
        const Finding *omission = findings->not_checked->pdata[i];
        if (everything || omission->is_whole_file) {
            append_omission(out, omission);
        }
    }
    append_totals(out, findings, everything);
}

void append_lint_annotations(GString *out, const Findings *findings) {
    for (size_t i = 0; i < findings->found->len; i++) {
        const Finding *finding = findings->found->pdata[i];
        g_autofree char *file = display_path(finding->location.file);
        g_autofree char *where = whereabouts(finding);
        g_autofree char *title =
            g_strdup_printf("%s: %s", RULES[finding->rule].name, effect_words(finding->effect));
        g_autofree char *message =
            g_strdup_printf("%s\nIn %s\nFix: %s", finding->message, where, finding->fix);
        append_annotation(out, &(Annotation){effect_severity(finding->effect), file,
                                             finding->location.line, finding->location.column,
                                             title, message});
    }
    append_totals(out, findings, true);
}

static json_t *finding_json(const Finding *finding) {
    g_autofree char *file = display_path(finding->location.file);
    json_t *object = json_pack("{ss si si}", "file", file, "line", finding->location.line, "column",
                               finding->location.column);
    json_object_update_new(
        object, finding->fix
                    ? json_pack("{ss ss ss ss ss sI}", "rule", RULES[finding->rule].name,
                                "severity", effect_severity(finding->effect), "effect",
                                effect_words(finding->effect), "message", finding->message, "fix",
                                finding->fix, "other_tasks", (json_int_t)finding->other_tasks)
                    : json_pack("{ss}", "reason", finding->message));
    json_object_update_new(object, json_pack("{ss? ss? ss?}", "dag", finding->dag, "task",
                                             finding->task, "field", finding->field));
    return object;
}

static void append_json_list(GString *out, const char *key, const GPtrArray *list) {
    g_string_append_printf(out, ",\n\"%s\": [", key);
    for (size_t i = 0; i < list->len; i++) {
        g_autoptr(json_t) item = finding_json(list->pdata[i]);
        g_string_append(out, i ? ",\n" : "\n");
        append_json(out, item);
    }
    g_string_append_c(out, ']');
}

void append_lint_json(GString *out, const Findings *findings) {
    g_string_append_printf(out,
                           "{\"format\": %d, \"files\": %zu, \"dags\": %zu, \"tasks\": %zu, "
                           "\"templates\": %zu, \"silenced\": %zu",
                           LINT_FORMAT, findings->files, findings->dags, findings->tasks,
                           findings->templates, findings->silenced);
    append_json_list(out, "findings", findings->found);
    append_json_list(out, "not_checked", findings->not_checked);
    g_string_append(out, "}\n");
}

/* Findings for the terminal, for GitHub, and as JSON. */
#include "report/lint.h"

#include "dags/lint/secrets.h"
#include "report/document.h"
#include "report/fix.h"
#include "report/github.h"
#include "support/paths.h"

enum { LINT_FORMAT = 1, SHOWN_BEFORE = 60, SHOWN_AFTER = 40 };

/* Where the finding is, as "task load of DAG orders and 2 more, field sql". The caller frees it. */
static char *task_description(const Finding *finding) {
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
    g_string_append(out, g_ascii_isspace(*file) ? "./" : "");
    append_inert(out, file);
    g_string_append_printf(out, ":%d:%d:", at.line, at.column);
}

/* The part of the line around the column, and a caret under it. */
static void append_excerpt(GString *out, const char *source, int column, Palette palette) {
    g_autofree char *line = g_strdelimit(g_utf8_make_valid(source, -1), "\t", ' ');
    long length = g_utf8_strlen(line, -1);
    long caret = MIN(column - 1, length);
    long first = MAX(MIN((long)strspn(line, " "), caret), caret - SHOWN_BEFORE);
    g_autofree char *before = g_utf8_substring(line, first, caret);
    g_autofree char *shown = g_utf8_substring(line, first, MIN(length, caret + SHOWN_AFTER));
    g_autoptr(GString) margin = g_string_new(NULL);
    append_inert(margin, before);
    long width = g_utf8_strlen(margin->str, -1);
    append_inert(g_string_append(out, "    "), shown);
    g_string_append_printf(out, "%s\n    %*s%s^%s\n", length > caret + SHOWN_AFTER ? "…" : "",
                           (int)width, "", palette.bold, palette.reset);
}

static void append_finding(GString *out, Findings *findings, const Finding *finding,
                           Palette palette) {
    Location at = finding->range.start;
    g_string_append(out, palette.bold);
    append_place(out, at);
    g_string_append_printf(out, " %s%s:%s ",
                           g_str_equal(effect_severity(finding->effect), "error") ? palette.red
                                                                                  : palette.yellow,
                           effect_words(finding->effect), palette.reset);
    g_autofree char *message = g_strdelimit(g_strdup(finding->message), "\n", ' ');
    append_inert(out, message);
    g_string_append_printf(out, " %s[%s]%s\n", palette.dim, RULES[finding->rule]->name,
                           palette.reset);
    g_autofree char *source = without_secrets(findings_source_line(findings, at.file, at.line));
    if (*source && !g_str_has_suffix(at.file, ".zip")) {
        append_excerpt(out, source, at.column, palette);
    }
    if (finding->dag) {
        g_autofree char *where = task_description(finding);
        append_inert_line(out, "  in ", where);
    }
    append_inert_line(out, "  fix: ", finding->fix);
    g_string_append_c(out, '\n');
}

static void append_omission(GString *out, const Finding *omission) {
    g_autofree char *where = omission->dag ? task_description(omission) : NULL;
    g_autofree char *text = where ? g_strdup_printf("%s (%s)", omission->message, where) : NULL;
    append_place(out, omission->range.start);
    append_inert_line(out, " not checked: ", text ? text : omission->message);
    append_inert_line(out, "  fix: ", omission->fix);
}

/* An unreadable file is always listed, and so is everything when nothing was checked. */
static bool is_shown(const Findings *findings, const Finding *omission, bool everything) {
    return everything || omission->is_whole_file || findings->is_vacuous;
}

/* Whether it is shown, and not as a finding already. */
static bool is_listed(const Findings *findings, const Finding *omission, bool everything) {
    for (size_t i = 0; omission->is_whole_file && i < findings->found->len; i++) {
        const Finding *finding = findings->found->pdata[i];
        if (finding->is_whole_file &&
            g_str_equal(finding->range.start.file, omission->range.start.file)) {
            return false;
        }
    }
    return is_shown(findings, omission, everything);
}

static void append_totals(GString *out, const Findings *findings, bool everything) {
    size_t total = findings->found->len;
    g_string_append_printf(out, "%zu finding%s", total, plural(total));
    const char *separator = ": ";
    for (Effect effect = EFFECT_FAILS; effect < EFFECT_COUNT; effect++) {
        size_t count = findings_count(findings, effect);
        if (count) {
            g_string_append_printf(out, "%s%zu %s", separator, count, effect_words(effect));
            separator = ", ";
        }
    }
    g_string_append(out, findings->is_vacuous ? ", but nothing was proved" : "");
    g_string_append_printf(
        out, ". Checked %zu template%s in %zu task%s of %zu DAG%s, in %zu file%s",
        findings->templates, plural(findings->templates), findings->tasks, plural(findings->tasks),
        findings->dags, plural(findings->dags), findings->files, plural(findings->files));
    if (findings->silenced) {
        g_string_append_printf(out, "; %zu silenced", findings->silenced);
    }
    bool shows_all = true;
    for (size_t i = 0; i < findings->not_checked->len; i++) {
        shows_all &= is_shown(findings, findings->not_checked->pdata[i], everything);
    }
    if (findings->not_checked->len) {
        g_string_append_printf(out, "; %u not checked%s", findings->not_checked->len,
                               shows_all ? "" : " (--all lists them)");
    }
    g_string_append(out, ".\n");
}

void append_lint_text(GString *out, Findings *findings, Palette palette, bool everything) {
    for (size_t i = 0; i < findings->found->len; i++) {
        append_finding(out, findings, findings->found->pdata[i], palette);
    }
    for (size_t i = 0; i < findings->not_checked->len; i++) {
        const Finding *omission = findings->not_checked->pdata[i];
        if (is_listed(findings, omission, everything)) {
            append_omission(out, omission);
        }
    }
    if (findings->redated_dags) {
        g_string_append_printf(
            out, "On Airflow %s, the runs of %zu DAG%s get other dates: see `airpact upgrade`.\n",
            release_newest()->version, findings->redated_dags, plural(findings->redated_dags));
    }
    append_totals(out, findings, everything);
}

static void annotate(GString *out, const Finding *finding, const char *level, const char *title) {
    Location at = finding->range.start;
    g_autofree char *file = display_path(at.file);
    g_autoptr(GString) message = g_string_new(NULL);
    append_inert(message, finding->message);
    if (finding->dag) {
        g_autofree char *where = task_description(finding);
        append_inert(g_string_append(message, "\nIn "), where);
    }
    append_inert(g_string_append(message, "\nFix: "), finding->fix);
    append_annotation(out, &(Annotation){level, file, at.line, at.column, title, message->str});
}

void append_lint_annotations(GString *out, const Findings *findings, bool everything) {
    for (size_t i = 0; i < findings->found->len; i++) {
        const Finding *finding = findings->found->pdata[i];
        g_autofree char *title =
            g_strdup_printf("%s: %s", RULES[finding->rule]->name, effect_words(finding->effect));
        annotate(out, finding, effect_severity(finding->effect), title);
    }
    for (size_t i = 0; i < findings->not_checked->len; i++) {
        if (is_listed(findings, findings->not_checked->pdata[i], everything)) {
            annotate(out, findings->not_checked->pdata[i], "notice", "not checked");
        }
    }
    append_totals(out, findings, everything);
}

static json_t *location_json(Location at) {
    json_t *object = file_line_json(at.file, at.line);
    json_object_set_new(object, "column", json_integer(at.column));
    return object;
}

static json_t *range_json(Range range) {
    json_t *object = location_json(range.start);
    json_object_set_new(object, "end_line", json_integer(range.end.line));
    json_object_set_new(object, "end_column", json_integer(range.end.column));
    return object;
}

static json_t *autofix_json(const Finding *finding) {
    if (finding_edit_count(finding) == 0) {
        return json_null();
    }
    json_t *edits = json_array();
    for (size_t i = 0; i < finding_edit_count(finding); i++) {
        json_t *edit = range_json(finding->edits[i].range);
        json_object_set_new(edit, "replacement", json_string(finding->edits[i].replacement));
        json_array_append_new(edits, edit);
    }
    return json_pack("{sb so}", "safe", finding->is_safe, "edits", edits);
}

static json_t *finding_json(const Finding *finding) {
    json_t *object;
    if (finding->effect != EFFECT_OF_RULE) { /* what was not checked has no effect */
        object = range_json(finding->range);
        json_object_update_new(
            object,
            json_pack("{ss ss ss ss ss so sI}", "rule", RULES[finding->rule]->name, "severity",
                      effect_severity(finding->effect), "effect", effect_words(finding->effect),
                      "message", finding->message, "fix", finding->fix, "autofix",
                      autofix_json(finding), "other_tasks", (json_int_t)finding->other_tasks));
    } else {
        object = location_json(finding->range.start);
        json_object_set_new(object, "reason", json_string(finding->message));
        json_object_set_new(object, "fix", json_string(finding->fix));
    }
    json_object_update_new(object, json_pack("{ss? ss? ss?}", "dag", finding->dag, "task",
                                             finding->task, "field", finding->field));
    return object;
}

static json_t *findings_json(const GPtrArray *findings) {
    json_t *list = json_array();
    for (size_t i = 0; i < findings->len; i++) {
        json_array_append_new(list, finding_json(findings->pdata[i]));
    }
    return list;
}

void append_lint_json(GString *out, const Findings *findings, const Fix *fix) {
    g_autoptr(json_t) report = json_pack(
        "{si sI sI sI sI sI sb so so}", "format", LINT_FORMAT, "files", (json_int_t)findings->files,
        "dags", (json_int_t)findings->dags, "tasks", (json_int_t)findings->tasks, "templates",
        (json_int_t)findings->templates, "silenced", (json_int_t)findings->silenced,
        "nothing_checked", findings->is_vacuous, "findings", findings_json(findings->found),
        "not_checked", findings_json(findings->not_checked));
    add_fix_json(report, fix);
    append_json_document(out, report);
}

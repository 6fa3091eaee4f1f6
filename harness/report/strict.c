/* The text view of strict readiness. */
#include "report/strict.h"

#include "report/not_checked.h"
#include "support/terminal.h"

enum { EXAMPLES_SHOWN = 15 };

static const char *const COUNTS[] = {"results", "blockers", "gains", "uncaught", "unjudged"};

static const struct {
    const char *key;
    const char *title;
    bool names_all;
} LISTS[] = {
    {"blockers", "Blockers: Airflow renders these, and the target would start to fail them", true},
    {"stopped", "Stopped under either policy, or not judged", true},
    {"gains", "Gains: silent today, and would fail as on Airflow", false},
    {"uncaught", "What strict mode won't catch: different from Airflow under either policy", false},
};

static void append_line(GString *out, const char *prefix, const json_t *text) {
    if (json_is_string(text)) {
        g_string_append(out, prefix);
        append_printable(out, json_text(text));
        g_string_append_c(out, '\n');
    }
}

static void append_counts(GString *out, const char *run, const char *path, const json_t *counts) {
    g_string_append_printf(out, "%-17s%-10s", run, path);
    for (size_t i = 0; i < COUNT_OF(COUNTS); i++) {
        g_string_append_printf(out, "%10" JSON_INTEGER_FORMAT,
                               json_integer_value(json_object_get(counts, COUNTS[i])));
    }
    g_string_append_c(out, '\n');
}

static void append_table(GString *out, const json_t *strict) {
    g_string_append_printf(out, "\n%-17s%-10s", "run", "path");
    for (size_t i = 0; i < COUNT_OF(COUNTS); i++) {
        g_string_append_printf(out, "%10s", COUNTS[i]);
    }
    g_string_append_c(out, '\n');
    const char *run;
    json_t *paths;
    json_object_foreach(json_object_get(strict, "runs"), run, paths) {
        const char *path;
        json_t *counts;
        json_object_foreach(paths, path, counts) {
            append_counts(out, run, path, counts);
        }
    }
    append_counts(out, "all", "", json_object_get(strict, "total"));
}

static void append_example(GString *out, const json_t *example) {
    g_autoptr(json_t) place =
        json_sprintf("%s:%" JSON_INTEGER_FORMAT, json_member_string(example, "file"),
                     json_integer_value(json_object_get(example, "line")));
    append_line(out, "      case      ", place);
    append_line(out, "      template  ", json_object_get(example, "template"));
    append_line(out, "      given     ", json_object_get(example, "given"));
    append_line(out, "      airflow   ", json_object_get(example, "airflow"));
    append_line(out, "      today     ", json_object_get(example, "today"));
    append_line(out, "      strict    ", json_object_get(example, "strict"));
    g_auto(GStrv) detail = g_strsplit(json_text(json_object_get(example, "detail")).data, "\n", -1);
    for (char **line = detail; *line; line++) {
        g_autoptr(json_t) text = json_string(*line);
        append_line(out, line == detail ? "      detail    " : "                ", text);
    }
}

static void append_tasks(GString *out, const json_t *tasks) {
    for (size_t i = 0; i < json_array_size(tasks); i++) {
        const json_t *task = json_array_get(tasks, i);
        g_autoptr(json_t) place =
            json_sprintf("%s:%" JSON_INTEGER_FORMAT "  %s of %s", json_member_string(task, "file"),
                         json_integer_value(json_object_get(task, "line")),
                         json_member_string(task, "task"), json_member_string(task, "dag"));
        append_line(out, i == 0 ? "      tasks     " : "                ", place);
    }
}

static void append_findings(GString *out, const json_t *findings, size_t examples, size_t names) {
    for (size_t i = 0; i < MIN(json_array_size(findings), names); i++) {
        const json_t *finding = json_array_get(findings, i);
        size_t results = (size_t)json_integer_value(json_object_get(finding, "results"));
        g_string_append(out, "  ");
        append_printable(out, json_text(json_object_get(finding, "cause")));
        const json_t *tasks = json_object_get(finding, "tasks");
        size_t count = tasks ? json_array_size(tasks) : results;
        g_string_append_printf(out, ": %zu %s%s\n", count, tasks ? "task" : "result",
                               plural(count));
        if (i < examples) {
            append_example(out, json_object_get(finding, "example"));
        }
        append_tasks(out, tasks);
    }
    if (json_array_size(findings) > names) {
        g_string_append_printf(out, "  … and %zu more: add --all\n",
                               json_array_size(findings) - names);
    }
}

void append_strict_text(GString *out, const json_t *strict, bool everything) {
    append_line(out, "", json_object_get(strict, "headline"));
    append_line(out, "", json_object_get(strict, "cases"));
    append_line(out, "", json_object_get(strict, "note"));
    append_table(out, strict);
    size_t examples = everything ? G_MAXSIZE : EXAMPLES_SHOWN;
    for (size_t i = 0; i < COUNT_OF(LISTS); i++) {
        const json_t *findings = json_object_get(strict, LISTS[i].key);
        if (json_array_size(findings) > 0) {
            g_string_append_printf(out, "\n%s\n", LISTS[i].title);
            append_findings(out, findings, examples, LISTS[i].names_all ? G_MAXSIZE : examples);
        }
    }
    append_not_checked(out, json_object_get(strict, "not_checked"), everything);
}

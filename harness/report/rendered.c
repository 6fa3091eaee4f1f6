/* Prints what `render` made of many fields. docs/render.md specifies the JSON. */
#include "report/rendered.h"

#include <unistd.h>

#include "dags/render/plain.h"
#include "dags/symbolic/opaque.h"
#include "support/paths.h"
#include "support/terminal.h"

char *field_title(const RenderedField *field) {
    g_autofree char *title = g_strjoin(" ", field->dag->id, field->task->id, field->name, NULL);
    return on_one_line(with_labels(title));
}

static GString *labelled_text(const RenderedField *field) {
    GString *text = g_string_new(NULL);
    append_with_labels(text, (Text){field->text->str, field->text->len});
    return text;
}

void print_rendered(const GArray *fields) {
    Palette palette = palette_for(stdout);
    for (size_t i = 0; i < fields->len; i++) {
        const RenderedField *field = &g_array_index(fields, RenderedField, i);
        g_autofree char *title = field_title(field);
        g_autoptr(GString) text = labelled_text(field);
        g_autoptr(GString) out = g_string_new(i ? "\n" : "");
        append_printable(g_string_append(out, palette.bold), text_of(title));
        g_string_append_printf(out, ":%s\n", palette.reset);
        append_printable(out, (Text){text->str, text->len});
        printf("%s%s", out->str, g_str_has_suffix(text->str, "\n") ? "" : "\n");
    }
}

void print_bare(const RenderedField *field) {
    g_autoptr(GString) text = field_plain_text(field);
    if (isatty(STDOUT_FILENO)) {
        print_safely(stdout, "%s", text->str);
    } else {
        fwrite(text->str, 1, text->len, stdout);
    }
}

void print_shortfalls(const GArray *fields) {
    fflush(stdout);
    for (size_t i = 0; i < fields->len; i++) {
        const RenderedField *field = &g_array_index(fields, RenderedField, i);
        if (field->status == FIELD_COMPLETE) {
            continue;
        }
        g_autoptr(GString) reasons = g_string_new(NULL);
        for (size_t k = 0; k < field->reasons->len; k++) {
            g_string_append_printf(reasons, "%s%s", k ? "; " : "",
                                   (char *)field->reasons->pdata[k]);
        }
        g_autofree char *file = display_path(field->file);
        g_autofree char *title = field_title(field);
        print_safely(stderr, "%s:%d: %s: %s: %s\n", file, field->line,
                     FIELD_STATUS_NAMES[field->status], title, on_one_line(reasons->str));
    }
}

static json_t *field_json(const RenderedField *field, const char *path) {
    g_autofree char *dag = with_labels(field->dag->id);
    g_autofree char *task = with_labels(field->task->id);
    g_autofree char *name = with_labels(field->name);
    g_autofree char *shown = display_path(field->file);
    g_autofree char *file = g_utf8_make_valid(shown, -1);
    g_autoptr(GString) text = labelled_text(field);
    json_t *reasons = json_array();
    for (size_t i = 0; i < field->reasons->len; i++) {
        json_array_append_new(reasons, json_string(field->reasons->pdata[i]));
    }
    return json_pack("{ss ss ss ss% ss si ss so ss*}", "dag", dag, "task", task, "field", name,
                     "text", text->str, text->len, "file", file, "line", field->line, "status",
                     FIELD_STATUS_NAMES[field->status], "reasons", reasons, "out", path);
}

void print_rendered_json(const GArray *fields, char *const *paths, json_t *not_rendered,
                         const Release *release) {
    json_t *list = json_array();
    for (size_t i = 0; i < fields->len; i++) {
        json_array_append_new(
            list, field_json(&g_array_index(fields, RenderedField, i), paths ? paths[i] : NULL));
    }
    g_autoptr(json_t) report = json_pack("{si ss so sO}", "format", 1, "airflow", release->version,
                                         "fields", list, "not_rendered", not_rendered);
    json_dumpf(report, stdout, JSON_INDENT(2));
    putchar('\n');
}

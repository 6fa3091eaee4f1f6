/* The views that are written as files. */
#include "report/files.h"

#include "report/html.h"
#include "report/json.h"
#include "report/junit.h"
#include "report/markdown.h"
#include "support/paths.h"

const char *const RUN_REPORTS[] = {"report.json", "junit.xml", "summary.md", "report.html", NULL};

typedef void View(GString *out, const Run *run, const Summary *summary);

static GString *draw(View *view, const Run *run, const Summary *summary) {
    GString *out = g_string_new(NULL);
    view(out, run, summary);
    return out;
}

bool write_report(const char *folder, const char *name, const GString *text, GError **error) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return write_file(path, text->str, text->len, error);
}

bool write_reports(const char *folder, const Run *run, const Summary *summary, GError **error) {
    g_autoptr(GString) json = draw(append_report_json, run, summary);
    g_autoptr(GString) junit = draw(append_junit, run, summary);
    g_autoptr(GString) markdown = draw(append_markdown_summary, run, summary);
    g_autoptr(GString) html = g_string_new(NULL);
    return write_report(folder, "report.json", json, error) &&
           write_report(folder, "junit.xml", junit, error) &&
           write_report(folder, "summary.md", markdown, error) &&
           append_html(html, (Text){json->str, json->len}, error) &&
           write_report(folder, "report.html", html, error);
}

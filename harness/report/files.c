/* The list of views that are written as files. */
#include "report/files.h"

#include "report/json.h"
#include "report/junit.h"
#include "support/paths.h"

static const struct {
    const char *name;
    void (*append)(GString *out, const Run *run, const Summary *summary);
} VIEWS[] = {
    {"report.json", append_report_json},
    {"junit.xml", append_junit},
};

bool write_reports(const char *folder, const Run *run, const Summary *summary, GError **error) {
    g_autoptr(GString) out = g_string_new(NULL);
    for (size_t i = 0; i < COUNT_OF(VIEWS); i++) {
        g_autofree char *path = g_build_filename(folder, VIEWS[i].name, NULL);
        VIEWS[i].append(g_string_truncate(out, 0), run, summary);
        if (!write_file(path, out->str, out->len, error)) {
            return false;
        }
    }
    return true;
}

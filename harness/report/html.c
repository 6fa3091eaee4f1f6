/* Assembles the page. It holds report.json as data, and its scripts draw that with DOM calls alone,
 * so no text of a user's is ever read as markup. */
#include "report/html.h"

#include "support/paths.h"

/* In the page, <!--#NAME--> stands for the asset NAME, or for one of the two parts below. */
static const char OPENER[] = "<!--#";
static const char CLOSER[] = "-->";
static const char DATA[] = "report.json";
static const char SCRIPTS[] = "scripts";

static char *read_asset(Text name, GError **error) {
    g_autofree char *relative = g_strdup_printf("reports/assets/%.*s", TEXT_ARG(name));
    g_autofree char *path = bundled_path(relative);
    char *text = NULL;
    g_file_get_contents(path, &text, NULL, error);
    return text;
}

/* JSON has < only inside strings. Without it, nothing can end the script element. */
static void append_data(GString *out, Text json) {
    for (size_t at = 0; at < json.length;) {
        size_t end = MIN(text_find(json, TEXT("<"), at), json.length);
        g_string_append_len(out, json.data + at, (gssize)(end - at));
        g_string_append(out, end < json.length ? "\\u003c" : "");
        at = end + 1;
    }
}

bool append_asset(GString *out, Text name, GError **error) {
    g_autofree char *asset = read_asset(name, error);
    g_string_append(out, asset ? asset : "");
    return asset != NULL;
}

static bool append_part(GString *out, Text name, Text report_json, const char *const *scripts,
                        GError **error) {
    if (text_is(name, DATA)) {
        append_data(out, report_json);
        return true;
    }
    if (!text_is(name, SCRIPTS)) {
        return append_asset(out, name, error);
    }
    while (*scripts && append_asset(out, text_of(*scripts), error)) {
        scripts++;
    }
    return !*scripts;
}

bool append_html(GString *out, Text report_json, const char *const *scripts, GError **error) {
    g_autofree char *page = read_asset(TEXT("page.html"), error);
    if (!page) {
        return false;
    }
    const char *rest = page;
    for (const char *open, *close;
         (open = strstr(rest, OPENER)) && (close = strstr(open, CLOSER));) {
        g_string_append_len(out, rest, open - rest);
        const char *name = open + strlen(OPENER);
        if (!append_part(out, (Text){name, (size_t)(close - name)}, report_json, scripts, error)) {
            return false;
        }
        rest = close + strlen(CLOSER);
    }
    g_string_append(out, rest);
    return true;
}

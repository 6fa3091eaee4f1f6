/* Lays out a JSON report, and names the user's files in it. */
#include "report/document.h"

#include "report/github.h"
#include "support/paths.h"

json_t *file_line_json(const char *file, int line) {
    g_autofree char *path = display_path(file);
    g_autofree char *valid = g_utf8_make_valid(path, -1);
    return json_pack("{ss si}", "file", valid, "line", line);
}

static void append_list(GString *out, const json_t *list) {
    g_string_append_c(out, '[');
    for (size_t i = 0; i < json_array_size(list); i++) {
        append_json(g_string_append(out, i > 0 ? ",\n" : "\n"), json_array_get(list, i));
    }
    g_string_append_c(out, ']');
}

void append_json_document(GString *out, json_t *document) {
    const char *separator = "{";
    const char *key;
    json_t *member;
    json_object_foreach(document, key, member) {
        bool is_list = json_is_array(member);
        g_string_append_printf(out, "%s%s\"%s\":", separator, is_list ? "\n" : "", key);
        (is_list ? append_list : append_json)(out, member);
        separator = ",";
    }
    escape_ci_commands(g_string_append(out, "}\n"));
}

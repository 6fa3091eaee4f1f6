/* Has Python's tomllib read the file, since Debian packages no TOML library for C. */
#include "target/pyproject.h"

#include <string.h>

#include "support/paths.h"
#include "support/python.h"

/* The ways in which TOML can start the table: under its dotted name, or as a key of [tool]. They
 * are searched for, so that a project without the table does not pay for starting Python. */
#define KEY(name) "[ \t]*[\"']?" name "[\"']?[ \t]*"
#define LINE_START "^(?:\xEF\xBB\xBF)?[ \t]*"
#define DOTTED LINE_START "\\[*" KEY("tool") "(?:\\.|=[ \t]*\\{(?:.*,)?)" KEY("airpact") "[]=.]"
#define IN_TOOL LINE_START "\\[" KEY("tool") "\\].*\n(?:(?![ \t]*\\[).*\n)*?" KEY("airpact") "[=.]"

bool pyproject_has_settings(const char *text) {
    return g_regex_match_simple(DOTTED "|" IN_TOOL, text,
                                G_REGEX_MULTILINE | G_REGEX_RAW | G_REGEX_NEWLINE_LF, 0);
}

static GArray *read_numbers(char *text) {
    GArray *numbers = g_array_new(FALSE, FALSE, sizeof(guint));
    while (*text && *text != '\n') {
        guint number = (guint)g_ascii_strtoull(text, &text, 10);
        g_array_append_val(numbers, number);
    }
    return numbers;
}

YamlFile *pyproject_parse(const char *path, Text text, GError **error) {
    g_autofree char *python = python_find(NULL, "reads pyproject.toml", error);
    g_autofree char *script = bundled_path("harness/target/pyproject.py");
    /* Not -I, which would hide the tomli that `pip install --user` brings to Python 3.10. */
    const char *command[] = {python, "-E", script, path, NULL};
    g_autofree char *output = python ? python_run(command, NULL, text, NO_SOCKET, error) : NULL;
    if (!output) {
        return NULL;
    }
    if (!g_regex_match_simple("^\\d+( \\d+)*\n", output, G_REGEX_RAW, 0)) {
        set_error(error, "%s could not read %s: it printed no table", python, path);
        return NULL;
    }
    return yaml_file_parse(path, text_of(strchr(output, '\n') + 1), read_numbers(output), error);
}

/* Parses a command's arguments as other Unix programs do. */
#include "airflow/release.h"
#include "cli/command.h"

/* GLib keeps its table of options private, but its help has "-j, --jobs=N" for each that takes a
 * value. */
static bool takes_value(const char *help, const char *option, int length) {
    if (option[0] != '-' || !g_utf8_validate(option, length, NULL)) {
        return false;
    }
    g_autofree char *name = g_regex_escape_string(option, length);
    g_autofree char *pattern = g_strdup_printf("^ +(-., )?%s(, --[a-z-]+)?=", name);
    return g_regex_match_simple(pattern, help, G_REGEX_MULTILINE, 0);
}

/* Turns "-j1" into "-j" and "1". GLib would read it as the two options -j and -1. */
static GStrv split_attached_values(GOptionContext *options, char **arguments) {
    enum { SHORT = sizeof "-j" - 1 };
    g_autofree char *help = g_option_context_get_help(options, false, NULL);
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    while (*arguments && !g_str_equal(*arguments, "--")) {
        const char *word = *arguments++;
        if (strlen(word) > SHORT && takes_value(help, word, SHORT)) {
            g_autofree char *option = g_strndup(word, SHORT);
            g_strv_builder_add_many(words, option, word + SHORT, NULL);
            continue;
        }
        g_strv_builder_add(words, word);
        if (*arguments && takes_value(help, word, -1)) {
            g_strv_builder_add(words, *arguments++);
        }
    }
    g_strv_builder_addv(words, (const char **)arguments);
    return g_strv_builder_end(words);
}

GStrv parse_arguments(GOptionContext *options, char **arguments, GError **error) {
    g_auto(GStrv) words = split_attached_values(options, arguments);
    if (!g_option_context_parse_strv(options, &words, error)) {
        g_autoptr(GError) cause = g_steal_pointer(error);
        set_error(error, "%s; see '%s --help'", cause->message, g_get_prgname());
        return NULL;
    }
    char **operands = words + 1;
    return g_strdupv(g_strcmp0(*operands, "--") == 0 ? operands + 1 : operands);
}

const char *help_with_default_airflow(const char *help) {
    g_autofree char *whole = g_strdup_printf("%s (%s)", help, release_newest()->version);
    return g_intern_string(whole);
}

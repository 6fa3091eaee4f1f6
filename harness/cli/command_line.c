/* Parses a command's arguments as other Unix programs do. GLib does the work, but for two forms
 * that it gets wrong: a value that is attached to a short option, and operands on both sides of
 * "--". */
#include "cli/command_line.h"

#include <string.h>

CommandLine command_line_start(char **words, const char *operands) {
    return (CommandLine){words, g_option_context_new(operands),
                         g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
}

void command_line_clear(CommandLine *line) {
    g_option_context_free(line->context);
    g_hash_table_unref(line->takes_value);
}

/* GLib keeps its own table of options private. */
static void note_values(CommandLine *line, const GOptionEntry *entries) {
    for (const GOptionEntry *entry = entries; entry->long_name; entry++) {
        if (entry->arg == G_OPTION_ARG_NONE) {
            continue;
        }
        g_hash_table_add(line->takes_value, g_strconcat("--", entry->long_name, NULL));
        if (entry->short_name) {
            g_hash_table_add(line->takes_value, g_strdup_printf("-%c", entry->short_name));
        }
    }
}

void command_line_add(CommandLine *line, const GOptionEntry *entries) {
    g_option_context_add_main_entries(line->context, entries, NULL);
    note_values(line, entries);
}

void command_line_add_group(CommandLine *line, GOptionGroup *group, const GOptionEntry *entries) {
    g_option_group_add_entries(group, entries);
    g_option_context_add_group(line->context, group);
    note_values(line, entries);
}

/* Adds the words before "--" to `split`, with "-j1" as "-j" and "1". Gives those after it. */
static char **split_options(const CommandLine *line, GStrvBuilder *split) {
    char **rest = line->words;
    while (*rest && !g_str_equal(*rest, "--")) {
        const char *word = *rest++;
        g_autofree char *start = g_strndup(word, strlen("-j"));
        if (*rest && g_hash_table_contains(line->takes_value, word)) {
            g_strv_builder_add_many(split, word, *rest++, NULL);
        } else if (!g_str_equal(start, word) && g_hash_table_contains(line->takes_value, start)) {
            g_strv_builder_add_many(split, start, word + strlen(start), NULL);
        } else {
            g_strv_builder_add(split, word);
        }
    }
    return *rest ? rest + 1 : rest;
}

GStrv command_line_parse(CommandLine *line, GError **error) {
    g_autoptr(GStrvBuilder) split = g_strv_builder_new();
    char **last_operands = split_options(line, split);
    g_auto(GStrv) words = g_strv_builder_end(split);
    g_autoptr(GError) cause = NULL;
    if (!g_option_context_parse_strv(line->context, &words, &cause)) {
        set_error(error, "%s; see '%s --help'", cause->message, g_get_prgname());
        return NULL;
    }
    g_autoptr(GStrvBuilder) operands = g_strv_builder_new();
    g_strv_builder_addv(operands, (const char **)words + 1);
    g_strv_builder_addv(operands, (const char **)last_operands);
    return g_strv_builder_end(operands);
}

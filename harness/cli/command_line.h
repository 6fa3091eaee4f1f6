/* A command's arguments, and the options that it takes. */
#ifndef AIRPACT_CLI_COMMAND_LINE_H
#define AIRPACT_CLI_COMMAND_LINE_H

#include "support/failure.h"

typedef struct {
    char **words; /* borrowed; the first is the command's name */
    GOptionContext *context;
    GHashTable *takes_value; /* the set of such options, as "-j" and "--jobs" */
} CommandLine;

/* `operands` is what the usage line of the help shows, or NULL. */
CommandLine command_line_start(char **words, const char *operands);
void command_line_clear(CommandLine *line);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CommandLine, command_line_clear)

/* Each copies `entries`. The second takes over `group`, which is a section of the help. */
void command_line_add(CommandLine *line, const GOptionEntry *entries);
void command_line_add_group(CommandLine *line, GOptionGroup *group, const GOptionEntry *entries);

/* Sets the options that were added, and gives the operands, which the caller frees. NULL on an
 * error. */
GStrv command_line_parse(CommandLine *line, GError **error);

#endif

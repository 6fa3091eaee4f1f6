/* What the commands of airpact share. Each is one function, listed in main.c. */
#ifndef AIRPACT_CLI_COMMAND_H
#define AIRPACT_CLI_COMMAND_H

#include "cli/command_line.h"

typedef enum {
    STATUS_PASSED = 0,
    STATUS_FAILED = 1,   /* the command did its work, and found something */
    STATUS_NO_PROOF = 2, /* it could not do its work; `error` says why */
    STATUS_ONLY_LOUD = 3 /* explore found differences, but none that goes unnoticed */
} Status;

/* `line` already has the usage and the summary. A command adds its options, and then parses it. */
typedef Status Command(CommandLine *line, GError **error);

/* The entry for --config, which sets the `char **path`. */
#define CONFIG_OPTION(path)                                                                        \
    {                                                                                              \
        "config", 0, 0, G_OPTION_ARG_FILENAME, path,                                               \
            "Read this, not airpact.yaml or pyproject.toml", "FILE"                                \
    }

/* The entries for the members of a DagOptions. */
#define PYTHON_OPTION(given)                                                                       \
    {                                                                                              \
        "python", 0, 0, G_OPTION_ARG_FILENAME, &(given)->python,                                   \
            "The Python that parses DAG files", "PROGRAM"                                          \
    }
#define IMPORT_OPTION(given)                                                                       \
    {                                                                                              \
        "import", 0, 0, G_OPTION_ARG_NONE, &(given)->imports,                                      \
            "Import the DAG files with the Airflow in --python; this runs their code"              \
    }
#define INTERVALS_OPTION(given)                                                                    \
    {                                                                                              \
        "create-cron-data-intervals", 0, 0, G_OPTION_ARG_NONE, &(given)->creates_intervals,        \
            "The deployment sets [scheduler] create_cron_data_intervals"                           \
    }

/* Fails, for a command that takes no operand, if there is one. */
static inline bool refuse_operands(GStrv operands, GError **error) {
    return !operands[0] || set_error(error, "%s takes no operand, but was given '%s'",
                                     g_get_prgname(), operands[0]);
}

Command command_explore;
Command command_init;
Command command_lint;
Command command_list;
Command command_lsp;
Command command_features;
Command command_new;
Command command_record;
Command command_scoreboard;
Command command_show;
Command command_accept;
Command command_context;
Command command_diff;
Command command_strict;
Command command_merge;
Command command_render;
Command command_run;
Command command_targets;
Command command_upgrade;

#endif

/* airpact: finds the command, runs it, and prints its error. */

#include "cli/command.h"
#include "report/github.h"
#include "support/spelling.h"
#include "support/terminal.h"

typedef struct {
    const char *name;
    Command *run;
    const char *operands;
    const char *summary;
    const char *heading; /* of the group that it starts in the help, if any */
} CommandEntry;

static const CommandEntry COMMANDS[] = {
    {"lint", command_lint, "PATH...", "Find template mistakes in DAG files, without running them",
     "For your DAGs"},
    {"render", command_render, "TEMPLATE | FILE | PATH... --task ID | PATH... --all",
     "Preview a template, a file, a task or all tasks"},
    {"upgrade", command_upgrade, "PATH...",
     "Show what another release of Airflow does to your tasks"},
    {"lsp", command_lsp, "", "Serve an editor, by the Language Server Protocol"},
    {"init", command_init, "[FOLDER]", "Write a starter target and its configuration",
     "For a runtime"},
    {"targets", command_targets, "", "List the targets, or check that they speak the protocol"},
    {"run", command_run, "[CASES...]", "Run the cases on a target, and compare with Airflow"},
    {"accept", command_accept, "[CASES...]", "Pin the present differences as known gaps"},
    {"strict", command_strict, "[CASES...]", "Say whether a target can turn on StrictUndefined"},
    {"context", command_context, "", "Compare each context key and member with Airflow's"},
    {"explore", command_explore, "", "Search for differences with generated templates"},
    {"diff", command_diff, "OLD NEW [CASES...]",
     "Compare two Airflow versions, or two report.json files"},
    {"merge", command_merge, "REPORTS...", "Join the report.json files of a run's shards"},
    {"scoreboard", command_scoreboard, "REPORTS...", "Put several targets' reports side by side"},
    {"new", command_new, "FAMILY NAME --template TEXT", "Write a case, record it and run it",
     "For cases"},
    {"record", command_record, "[CASES...]",
     "Record what real Airflow answers, or check for drift"},
    {"list", command_list, "[CASES...]", "List cases"},
    {"show", command_show, "[CASES...]", "Show scenarios, and what Airflow answered"},
    {"features", command_features, "[CASES...]", "List what templates promise, or what cases use"},
};

static void print_help(FILE *stream) {
    fputs("Usage: airpact COMMAND [OPTION...]\n\n"
          "Checks the templates of Apache Airflow DAGs, and the runtimes that render them.\n",
          stream);
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        if (COMMANDS[i].heading) {
            fprintf(stream, "\n%s:\n", COMMANDS[i].heading);
        }
        fprintf(stream, "  %-10s %s\n", COMMANDS[i].name, COMMANDS[i].summary);
    }
    fputs("\nOptions:\n"
          "  -h, --help  Show this text; after a command, show its options\n"
          "  --version   Show the version\n\n"
          "Exit status: 0 all is as expected, 1 something was found, 2 nothing was proved.\n",
          stream);
}

static Status dispatch(char **arguments, GError **error) {
    const char *names[COUNT_OF(COMMANDS) + 1] = {NULL};
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        names[i] = COMMANDS[i].name;
        if (g_str_equal(names[i], arguments[0])) {
            g_autofree char *program = g_strconcat("airpact ", names[i], NULL);
            g_set_prgname(program);
            g_auto(CommandLine) line = command_line_start(arguments, COMMANDS[i].operands);
            g_option_context_set_summary(line.context, COMMANDS[i].summary);
            return COMMANDS[i].run(&line, error);
        }
    }
    g_autofree char *hint = spelling_hint(arguments[0], names);
    set_error(error, "unknown command '%s'; %s", arguments[0], hint);
    return STATUS_NO_PROOF;
}

/* GLib converts arguments and help from the locale's encoding, and a machine may have no UTF-8
 * locale. It prefers $CHARSET, which it reads only once. */
static void assume_utf8(void) {
    g_autofree char *users = g_strdup(g_getenv("CHARSET"));
    g_setenv("CHARSET", "UTF-8", true);
    g_get_charset(NULL);
    if (users) {
        g_setenv("CHARSET", users, true);
    } else {
        g_unsetenv("CHARSET");
    }
}

int main(int argc, char **argv) {
    assume_utf8();
    if (argc < 2) {
        print_help(stderr);
        return STATUS_NO_PROOF;
    }
    if (text_is_one_of(text_of(argv[1]), "--help -h help")) {
        print_help(stdout);
        return STATUS_PASSED;
    }
    if (g_str_equal(argv[1], "--version")) {
        puts("airpact " AIRPACT_VERSION);
        return STATUS_PASSED;
    }
    g_autoptr(GError) error = NULL;
    Status status = dispatch(argv + 1, &error);
    bool is_written = fflush(stdout) == 0 && !ferror(stdout); /* first, so that an error is last */
    if (!error && !is_written) {
        set_error(&error, "cannot write to standard output");
    }
    if (error) {
        g_autoptr(GString) message = g_string_new("airpact: ");
        append_printable(message, text_of(error->message));
        print_inert(stderr, g_string_append_c(message, '\n'));
        return STATUS_NO_PROOF;
    }
    return (int)status;
}

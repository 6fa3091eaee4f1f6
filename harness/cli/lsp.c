/* airpact lsp: a language server for Airflow's templates. */
#include "cli/command.h"
#include "cli/version.h"
#include "lsp/server.h"

enum { READER_SECONDS = 10 };

Status command_lsp(CommandLine *line, GError **error) {
    g_auto(DagOptions) given = {NULL};
    double timeout = READER_SECONDS;
    gboolean uses_stdio = true;
    const GOptionEntry entries[] = {{"stdio", 0, 0, G_OPTION_ARG_NONE, &uses_stdio,
                                     "Use standard input and output, as is always done"},
                                    {"airflow", 0, 0, G_OPTION_ARG_STRING, &given.airflow,
                                     help_with_airflow_of_dags("The Airflow that runs the DAGs"),
                                     "VERSION"},
                                    {"timeout", 0, 0, G_OPTION_ARG_DOUBLE, &timeout,
                                     "Give up reading a file after this long (10)", "SECONDS"},
                                    INTERVALS_OPTION(&given),
                                    PYTHON_OPTION(&given),
                                    CONFIG_OPTION(&given.config),
                                    {NULL}};
    command_line_add(line, entries);
    g_auto(GStrv) operands = command_line_parse(line, error);
    if (!operands || !refuse_operands(operands, error)) {
        return STATUS_NO_PROOF;
    }
    if (!(timeout > 0 && timeout <= G_MAXINT)) {
        set_error(error, "--timeout must be a number of seconds above 0");
        return STATUS_NO_PROOF;
    }
    g_autoptr(Server) server = server_new((ServerOptions){given, timeout});
    server_run(server);
    Phase phase = server_phase(server);
    return phase == PHASE_EXITED || phase == PHASE_SHUT_DOWN ? STATUS_PASSED : STATUS_FAILED;
}

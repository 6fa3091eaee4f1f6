/* airpact targets: one name a line, for scripts that run them all. */
#include "cli/command.h"
#include "support/terminal.h"
#include "target/config.h"

Status command_targets(GOptionContext *options, char **arguments, GError **error) {
    g_autofree char *config_path = NULL;
    const GOptionEntry entries[] = {CONFIG_OPTION(&config_path), {NULL}};
    g_option_context_add_main_entries(options, entries, NULL);
    g_auto(GStrv) operands = parse_arguments(options, arguments, error);
    g_autoptr(Config) config =
        operands && refuse_operands(operands, error) ? config_load(config_path, error) : NULL;
    if (!config) {
        return STATUS_NO_PROOF;
    }
    for (size_t i = 0; i < config->targets->len; i++) {
        print_safely(stdout, "%s\n", ((Target *)config->targets->pdata[i])->name);
    }
    return STATUS_PASSED;
}

/* airpact targets: one name a line, for scripts that run them all; or, with --check, what each gets
 * wrong about the protocol. */
#include "cli/command.h"
#include "support/terminal.h"
#include "target/checkup.h"
#include "target/config.h"

static void print_check(const Check *check) {
    static const char *const WORDS[] = {
        [CHECK_PASSED] = "ok", [CHECK_FAILED] = "WRONG", [CHECK_NOT_MADE] = "not checked"};
    printf("  %-12s %s\n", WORDS[check->outcome], check->demand);
    g_auto(GStrv) lines = g_strsplit(check->detail ? check->detail : "", "\n", -1);
    for (char **line = lines; *line; line++) {
        print_safely(stdout, "  %-12s   %s\n", "", *line);
    }
}

static Status check_target(const Target *target, GError **error) {
    print_safely(stdout, "%s\n", target->name);
    fflush(stdout); /* a target may take long to start */
    g_autoptr(GArray) checks = target_checkup(target, error);
    if (!checks) {
        return STATUS_NO_PROOF;
    }
    Status status = STATUS_PASSED;
    for (size_t i = 0; i < checks->len; i++) {
        const Check *check = &g_array_index(checks, Check, i);
        print_check(check);
        if (check->outcome != CHECK_PASSED) {
            status = STATUS_FAILED;
        }
    }
    return status;
}

Status command_targets(CommandLine *line, GError **error) {
    g_autofree char *config_path = NULL;
    g_autofree char *name = NULL;
    gboolean check = FALSE;
    const GOptionEntry entries[] = {
        {"check", 0, 0, G_OPTION_ARG_NONE, &check, "Say what each gets wrong about the protocol"},
        {"target", 't', 0, G_OPTION_ARG_STRING, &name, "Only this one", "NAME"},
        CONFIG_OPTION(&config_path),
        {NULL}};
    command_line_add(line, entries);
    g_auto(GStrv) operands = command_line_parse(line, error);
    g_autoptr(Config) config =
        operands && refuse_operands(operands, error) ? config_load(config_path, error) : NULL;
    if (!config || (name && !config_target(config, name, error))) {
        return STATUS_NO_PROOF;
    }
    Status worst = STATUS_PASSED;
    for (size_t i = 0; i < config->targets->len && worst != STATUS_NO_PROOF; i++) {
        const Target *target = config->targets->pdata[i];
        if (name && !g_str_equal(name, target->name)) {
            continue;
        }
        if (check) {
            Status status = check_target(target, error);
            worst = MAX(worst, status);
        } else {
            print_safely(stdout, "%s\n", target->name);
        }
    }
    return worst;
}

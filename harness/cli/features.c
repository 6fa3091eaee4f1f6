/* airpact features: the catalogue, or the features that some cases use. */
#include "report/features.h"
#include "cli/command.h"
#include "support/terminal.h"
#include "target/config.h"

static void print_features_of(const Catalogue *catalogue, const CaseScenario *scenario) {
    g_autoptr(GPtrArray) used = catalogue_features_of(catalogue, scenario);
    print_safely(stdout, "%s\t%s\t", scenario->id,
                 TIER_NAMES[catalogue_tier_of(catalogue, scenario)]);
    for (size_t i = 0; i < used->len; i++) {
        printf("%s%s", i ? "," : "", ((const Feature *)used->pdata[i])->name);
    }
    putchar('\n');
}

static Status print_cases(const Catalogue *catalogue, char **operands, const char *config_path,
                          GError **error) {
    g_autoptr(Config) config = config_load(config_path, error);
    g_autoptr(Corpus) corpus =
        config ? corpus_load(operands, config->case_folders, &(Selection){NULL}, error) : NULL;
    for (size_t i = 0; corpus && i < corpus->scenarios->len; i++) {
        print_features_of(catalogue, corpus->scenarios->pdata[i]);
    }
    return corpus ? STATUS_PASSED : STATUS_NO_PROOF;
}

Status command_features(CommandLine *line, GError **error) {
    g_autofree char *config_path = NULL;
    gboolean as_markdown = FALSE;
    const GOptionEntry entries[] = {CONFIG_OPTION(&config_path),
                                    {"markdown", 0, 0, G_OPTION_ARG_NONE, &as_markdown,
                                     "Print the catalogue as a specification"},
                                    {NULL}};
    command_line_add(line, entries);
    g_auto(GStrv) operands = command_line_parse(line, error);
    bool ok = operands && (!as_markdown || refuse_operands(operands, error));
    g_autoptr(Catalogue) catalogue = ok ? catalogue_load(error) : NULL;
    if (!catalogue) {
        return STATUS_NO_PROOF;
    }
    if (operands[0]) {
        return print_cases(catalogue, operands, config_path, error);
    }
    g_autoptr(GString) out = g_string_new(NULL);
    (as_markdown ? append_specification : append_feature_list)(out, catalogue);
    fputs(out->str, stdout);
    return STATUS_PASSED;
}

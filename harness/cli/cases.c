/* CASES, for the commands that need no target. */
#include "cli/cases.h"

#include "cli/command.h"
#include "target/config.h"

Corpus *parse_cases(GOptionContext *options, char **arguments, GError **error) {
    g_autofree char *config_path = NULL;
    const GOptionEntry entries[] = {CONFIG_OPTION(&config_path), {NULL}};
    g_auto(Selection) selection = {NULL};
    g_option_context_add_main_entries(options, entries, NULL);
    g_option_context_add_group(options, selection_option_group(&selection));
    g_auto(GStrv) operands = parse_arguments(options, arguments, error);
    g_autoptr(Config) config = operands ? config_load(config_path, error) : NULL;
    return config ? corpus_load(operands, config->case_folders, &selection, error) : NULL;
}

bool next_case(const Corpus *corpus, CaseGroup *group) {
    const CaseScenario *const *all = (const CaseScenario *const *)corpus->scenarios->pdata;
    size_t start = group->item ? (size_t)(group->scenarios - all) + group->count : 0;
    size_t end = start;
    while (end < corpus->scenarios->len && all[end]->owner == all[start]->owner) {
        end++;
    }
    if (end > start) {
        *group = (CaseGroup){all[start]->owner, all + start, end - start};
    }
    return end > start;
}

/* The options that select cases, and CASES for the commands that need no target. */
#include "cli/cases.h"

#include "cli/command.h"
#include "target/config.h"

void add_selectors(CommandLine *line, Selection *selection) {
    const GOptionEntry entries[] = {{"family", 0, 0, G_OPTION_ARG_STRING_ARRAY,
                                     &selection->families, "Only cases of this family", "NAME"},
                                    {"tag", 0, 0, G_OPTION_ARG_STRING_ARRAY, &selection->tags,
                                     "Only cases with this tag", "TAG"},
                                    {"name", 0, 0, G_OPTION_ARG_STRING_ARRAY, &selection->names,
                                     "Only cases whose name holds this text", "TEXT"},
                                    {"id", 0, 0, G_OPTION_ARG_STRING_ARRAY, &selection->ids,
                                     "Only this case or scenario", "ID"},
                                    {"path", 0, 0, G_OPTION_ARG_STRING_ARRAY, &selection->paths,
                                     "Only this path: operator, bash or python", "PATH"},
                                    {"tier", 0, 0, G_OPTION_ARG_STRING_ARRAY, &selection->tiers,
                                     "Only the probes of this tier: everyday, occasional or exotic",
                                     "TIER"},
                                    {"shard", 0, 0, G_OPTION_ARG_STRING, &selection->shard,
                                     "Only part I of N equal parts", "I/N"},
                                    {NULL}};
    GOptionGroup *group = g_option_group_new(
        "selection", "Selecting cases:", "Show the options that select cases", NULL, NULL);
    command_line_add_group(line, group, entries);
}

Corpus *parse_cases(CommandLine *line, char **version, GError **error) {
    g_autofree char *config_path = NULL;
    const GOptionEntry entries[] = {CONFIG_OPTION(&config_path), {NULL}};
    g_auto(Selection) selection = {NULL};
    command_line_add(line, entries);
    add_selectors(line, &selection);
    g_auto(GStrv) operands = command_line_parse(line, error);
    g_autoptr(Config) config = operands ? config_load(config_path, error) : NULL;
    if (!config) {
        return NULL;
    }
    if (version) {
        config_default_airflow(config, version);
    }
    return corpus_load(operands, config->case_folders, &selection, error);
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

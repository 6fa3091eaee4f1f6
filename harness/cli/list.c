/* airpact list: the selected cases, or their scenarios as a target reads them. */
#include "cli/cases.h"
#include "cli/command.h"
#include "support/terminal.h"

static void print_case(CaseGroup group) {
    print_safely(stdout, "%s\t", group.item->id);
    for (size_t i = 0; i < group.count; i++) {
        printf("%s%s", i ? "," : "", case_path_name(group.scenarios[i]->path));
    }
    print_safely(stdout, "\t%s:%d\t%s\n", group.item->file->shown, group.item->line,
                 group.item->name);
}

Status command_list(CommandLine *line, GError **error) {
    gboolean as_scenarios = FALSE;
    const GOptionEntry entries[] = {{"scenarios", 0, 0, G_OPTION_ARG_NONE, &as_scenarios,
                                     "Print each scenario as a line of JSON, for a target"},
                                    {NULL}};
    command_line_add(line, entries);
    g_autoptr(Corpus) corpus = parse_cases(line, NULL, error);
    if (!corpus) {
        return STATUS_NO_PROOF;
    }
    for (size_t i = 0; as_scenarios && i < corpus->scenarios->len; i++) {
        puts(((const CaseScenario *)corpus->scenarios->pdata[i])->json);
    }
    for (CaseGroup group = {NULL}; !as_scenarios && next_case(corpus, &group);) {
        print_case(group);
    }
    return STATUS_PASSED;
}

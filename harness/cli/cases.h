/* How a command takes CASES: the options that go with them, and the corpus that they name. */
#ifndef AIRPACT_CLI_CASES_H
#define AIRPACT_CLI_CASES_H

#include "cli/command_line.h"
#include "corpus/corpus.h"

/* Adds the options that set `selection`, which must outlive the parsing. */
void add_selectors(CommandLine *line, Selection *selection);

/* Adds --config and the selectors to `line`, parses it, and loads what it selects. The caller owns
 * the result. Unless `version` is NULL, it gets the configuration's Airflow if no option sets it.
 */
Corpus *parse_cases(CommandLine *line, char **version, GError **error);

/* The selected scenarios of one case, which stand together in a corpus. */
typedef struct {
    const Case *item;
    const CaseScenario *const *scenarios;
    size_t count;
} CaseGroup;

/* Moves a `group` that began zeroed to the next case. False after the last. */
bool next_case(const Corpus *corpus, CaseGroup *group);

#endif

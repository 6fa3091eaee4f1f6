/* How a command takes CASES: the options that go with them, and the corpus that they name. */
#ifndef AIRPACT_CLI_CASES_H
#define AIRPACT_CLI_CASES_H

#include "corpus/corpus.h"

/* Adds --config and the selectors to `options`, parses `arguments`, and loads what they select. The
 * caller owns the result. */
Corpus *parse_cases(GOptionContext *options, char **arguments, GError **error);

/* The selected scenarios of one case, which stand together in a corpus. */
typedef struct {
    const Case *item;
    const CaseScenario *const *scenarios;
    size_t count;
} CaseGroup;

/* Moves a `group` that began zeroed to the next case. False after the last. */
bool next_case(const Corpus *corpus, CaseGroup *group);

#endif

/* Which parts of Airflow's bash command are data: the prediction of the `shell-quoting` deviation.
 * `answer` is Airflow's to `scenario`, and it executed. */
#ifndef AIRPACT_JUDGE_SHELL_SPLIT_H
#define AIRPACT_JUDGE_SHELL_SPLIT_H

#include "judge/sent_scenario.h"
#include "judge/shell/places.h"

/* The MarkedValues that `observed` treats as data, if it is Airflow's command with each of them in
 * some spelling that bash, at that place, reads back as Airflow's text, and if all the rest is text
 * that the template spells out. Otherwise NULL. The caller frees the array. */
GArray *quoted_values(const Observation *answer, const SentScenario *scenario, Text observed);

/* Whether a target that quotes the author's literals, or one that leaves them alone, meets a value
 * for which no escaping is safe. */
bool has_unquotable_value(const Observation *answer, const SentScenario *scenario);

#endif

/* Naming why a result differs, so that the hundreds with one fix are reported as one. A cause is a
 * guide for people: no verdict depends on it. */
#ifndef AIRPACT_JUDGE_CAUSE_H
#define AIRPACT_JUDGE_CAUSE_H

#include "judge/judge.h"

/* For a silent or loud result. The caller frees it. */
char *find_cause(const Evidence *evidence, const json_t *scenario);

/* For a failed `observation` of a scenario that Airflow renders, from its error alone. */
char *cause_of_error(Text scenario, const json_t *observation);

#endif

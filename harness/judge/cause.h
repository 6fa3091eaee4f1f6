/* Naming why a result differs, so that the hundreds with one fix are reported as one. A cause is a
 * guide for people: no verdict depends on it. */
#ifndef AIRPACT_JUDGE_CAUSE_H
#define AIRPACT_JUDGE_CAUSE_H

#include "judge/judge.h"
#include "judge/run.h"

/* For a silent or loud result. The caller frees it. */
char *find_cause(const Evidence *evidence);

/* For a result that failed where Airflow renders, from the target's error alone. The caller frees
 * it. */
char *cause_of_failure(const Result *result);

#endif

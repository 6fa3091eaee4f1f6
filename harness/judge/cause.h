/* Saying how one result differs, in words that hold nothing particular to its case. This symptom
 * is the result's cause unless a failed feature explains it: see judge/root_cause.h. */
#ifndef AIRPACT_JUDGE_CAUSE_H
#define AIRPACT_JUDGE_CAUSE_H

#include "judge/judge.h"
#include "judge/run.h"

/* For a silent or loud result. The caller frees it. */
char *find_cause(const Evidence *evidence);

/* For a result that failed where Airflow renders, from the target's error alone. The caller frees
 * it. */
char *cause_of_failure(const Result *result);

/* An error message's first line, less the numbers and quoted data that vary from case to case. The
 * caller frees it. */
char *generalise_message(const char *message);

#endif

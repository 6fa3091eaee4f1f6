/* Judging an observation that may hold one of the target's secrets. */
#ifndef AIRPACT_JUDGE_MASKED_H
#define AIRPACT_JUDGE_MASKED_H

#include "judge/judge.h"

/* The verdict that `rule_on`, such as judge(), gives, with a cause and a detail that hold no
 * secret. */
Ruling judge_masked(Ruling (*rule_on)(const Evidence *), const Evidence *evidence);

#endif

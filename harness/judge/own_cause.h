/* What a ruling says by itself, without the catalogue. These read only a difference's verdict, rule
 * and symptom. */
#ifndef AIRPACT_JUDGE_OWN_CAUSE_H
#define AIRPACT_JUDGE_OWN_CAUSE_H

#include "judge/difference.h"
#include "judge/run.h"

Harm harm_of_ruling(const Difference *difference);

/* What to do about a result that no failed feature explains. The text is static. */
const char *fix_of_own_cause(const Difference *difference);

#endif

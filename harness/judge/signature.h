/* A result's signature: one line that says how it differs, and is the same from run to run. It is
 * the `got` of a pin and of report.json, so its form is a stored format. */
#ifndef AIRPACT_JUDGE_SIGNATURE_H
#define AIRPACT_JUDGE_SIGNATURE_H

#include "judge/judge.h"

/* The error's type or the fields. `varies` says that the case prints something new each time. The
 * caller frees it. */
char *gap_signature(const Ruling *ruling, const Observation *observation, bool varies);

/* Whether it is that of a task that executed. */
bool signature_executed(const char *signature);

/* The rules of the contract that it names, by rule_bit. */
unsigned signature_rules(const char *signature);

/* Whether a stored signature describes the same difference as a new one. Either may be NULL. */
bool signature_matches(const char *stored, const char *fresh);

#endif

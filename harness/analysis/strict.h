/* Can this runtime turn on StrictUndefined? Measured by running it under both policies. */
#ifndef AIRPACT_ANALYSIS_STRICT_H
#define AIRPACT_ANALYSIS_STRICT_H

#include "judge/run.h"
#include "target/target.h"

/* `scenarios` holds `const CaseScenario *`. Gives a new reference, shaped as docs/reports.md says.
 * Fails when the target can't be shown to fail on an unknown name under the strict policy, and
 * when it executes no case. */
json_t *strict_readiness(Target *target, const GPtrArray *scenarios, const char *airflow,
                         unsigned jobs, GError **error);

#endif

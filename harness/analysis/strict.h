/* Can this runtime turn on StrictUndefined? Measured by running it under both policies. */
#ifndef AIRPACT_ANALYSIS_STRICT_H
#define AIRPACT_ANALYSIS_STRICT_H

#include "analysis/strict_report.h"
#include "target/target.h"

/* `scenarios` holds `const CaseScenario *`. The caller owns the report.
 * Fails when the target can't be shown to fail on an unknown name under the strict policy, and
 * when it executes no case. */
StrictReport *strict_readiness(Target *target, const GPtrArray *scenarios, const char *airflow,
                               unsigned jobs, GError **error);

#endif

/* The main job: puts scenarios to a target, and judges each reply against the recordings. */
#ifndef AIRPACT_JUDGE_RUNNER_H
#define AIRPACT_JUDGE_RUNNER_H

#include "judge/run.h"
#include "target/target.h"

/* `scenarios` holds `const CaseScenario *`. The caller owns the run, to which no known gaps are
 * applied yet. Fails when nothing can be proved: the target won't start, a recording is broken. */
Run *run_scenarios(const Target *target, const GPtrArray *scenarios, const char *airflow,
                   unsigned jobs, GError **error);

#endif

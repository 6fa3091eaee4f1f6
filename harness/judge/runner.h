/* The main job: puts scenarios to a target, and judges each reply against the recordings. */
#ifndef AIRPACT_JUDGE_RUNNER_H
#define AIRPACT_JUDGE_RUNNER_H

#include "judge/judge.h"
#include "judge/recording.h"
#include "judge/run.h"
#include "target/pool.h"

typedef struct {
    const char *airflow; /* the version to compare with */
    unsigned jobs;
    /* "strict" or "lenient" is put in each scenario that has none, and the target is then held to
     * Airflow's strict answer whatever it declares. NULL sends the scenarios as they are. */
    const char *policy;
    Pool *pool;             /* the target's, if it has been started already */
    Recordings *recordings; /* that version's, if they are open already */
} RunSettings;

/* `scenarios` holds `const CaseScenario *`. The caller owns the run, to which no known gaps are
 * applied yet. Fails when nothing can be proved: the target won't start, a recording is broken. */
Run *run_scenarios(const Target *target, const GPtrArray *scenarios, RunSettings settings,
                   GError **error);

/* The ruling on a reply that is a crash or a timeout. */
Ruling rule_on_fault(const Reply *reply);

#endif

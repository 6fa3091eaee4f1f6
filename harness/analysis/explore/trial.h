/* One template in one setting, put to a target and to live Airflow, and judged. */
#ifndef AIRPACT_ANALYSIS_EXPLORE_TRIAL_H
#define AIRPACT_ANALYSIS_EXPLORE_TRIAL_H

#include "analysis/explore/setting.h"
#include "analysis/explore/tree.h"
#include "judge/judge.h"
#include "target/pool.h"

/* It owns a reference to each of its members. */
typedef struct {
    Setting *setting;
    Tree *tree;
    char *template;

    Observation stock;       /* Airflow's answer; of nothing if it gave none */
    Observation predicted;   /* its answer under the target's deviations */
    Observation observation; /* of nothing after a crash or a timeout */
    Ruling ruling; /* `unrecorded` when Airflow has no repeatable answer to compare with */
} Trial;

/* The caller owns the trial, which is not judged yet. */
Trial *trial_new(Setting *setting, Tree *tree);

/* One like `trial` and not judged yet. It keeps the tree, which then only tells its shape. */
Trial *trial_new_variant(const Trial *trial, Setting *setting, const char *template);

void trial_free(gpointer data);

/* The scenario that tries it alone, as a line of JSON. The caller frees it. */
char *trial_scenario(Trial *trial);

/* Whether the target disagreed with Airflow. Such a trial is called a finding. */
static inline bool trial_differs(const Trial *trial) {
    return verdict_fails(trial->ruling.verdict) && trial->ruling.verdict != VERDICT_UNRECORDED;
}

/* The two sides that a trial compares. All are borrowed. */
typedef struct {
    const Target *target;
    Pool *target_pool;
    Pool *airflow_pool;
} Runtimes;

/* Judges each of `trials` from an attempt of its own, as `run` would. Fails only if interrupted. */
bool trials_judge(const Runtimes *runtimes, const GPtrArray *trials, GError **error);

/* The same, several times faster: Airflow answers neighbours that share an operator's setting in
 * one attempt. Such an answer is good for a pass, but a finding needs trials_confirm. */
bool trials_judge_batched(const Runtimes *runtimes, const GPtrArray *trials, GError **error);

/* Asks Airflow again, in an attempt for each, and judges by that answer. The target is not asked
 * again, so a fault that shows only now and then is not lost. */
bool trials_confirm(const Runtimes *runtimes, const GPtrArray *trials, GError **error);

#endif

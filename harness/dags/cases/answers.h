/* What stands in for the recordings that a user's templates don't have. */
#ifndef AIRPACT_DAGS_CASES_ANSWERS_H
#define AIRPACT_DAGS_CASES_ANSWERS_H

#include "airflow/scenario.h"
#include "target/pool.h"

/* How a scenario fares on the bundled runtime, worst first. */
typedef enum {
    FIT_FAILS,   /* as it would on Airflow */
    FIT_DIFFERS, /* it is refused, or its command gets other arguments than on Airflow */
    FIT_SAME,
} Fit;

/* Tries a scenario on the bundled runtime. With FIT_FAILS, a new `*error` gives the type and
 * message, unless `error` is NULL. */
Fit scenario_fit(const json_t *scenario, TaskPath path, const Release *release, char **error);

/* These two set the `answers` of each CaseScenario in `all` that has none. */
void answer_by_engine(const GPtrArray *all, const Release *release);

/* `airflow` is a pool of real Airflow. */
bool answer_by_airflow(const GPtrArray *all, Pool *airflow, GError **error);

#endif

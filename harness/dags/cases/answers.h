/* What stands in for the recordings that a user's templates don't have. Each function sets the
 * `answers` of every CaseScenario in `scenarios`. */
#ifndef AIRPACT_DAGS_CASES_ANSWERS_H
#define AIRPACT_DAGS_CASES_ANSWERS_H

#include "target/pool.h"

void answer_by_engine(const GPtrArray *scenarios);

/* `airflow` is a pool of real Airflow. */
bool answer_by_airflow(const GPtrArray *scenarios, Pool *airflow, GError **error);

#endif

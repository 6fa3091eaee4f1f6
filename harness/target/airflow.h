/* Real Airflow as a target. Every command that asks Airflow starts it here, so all of them get the
 * same interpreter, environment and check of its release. */
#ifndef AIRPACT_TARGET_AIRFLOW_H
#define AIRPACT_TARGET_AIRFLOW_H

#include "target/pool.h"

typedef struct {
    const char *version;  /* such as "3.3" */
    const char *python;   /* an interpreter that has it; NULL installs one into the cache */
    bool any_release;     /* accept whichever Airflow `python` has */
    bool other_hash_seed; /* to find answers that depend on the order of a set */
    unsigned jobs;        /* most processes at once; 0 for one a processor */
} AirflowOptions;

/* Starts Airflow and waits for its greeting. The caller frees the pool. */
Pool *airflow_start(AirflowOptions options, GError **error);

/* The release that greeted, such as "3.3.2"; NULL if the pool is not of Airflow. Borrowed. */
const char *airflow_release(const Pool *pool);

/* Makes `target` the Airflow in the interpreter `python`, for a target that a user configures. */
void target_use_airflow(Target *target, const char *python);

#endif

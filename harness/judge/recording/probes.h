/* Airflow's answers to the probes, which the context matrix compares a target with. */
#ifndef AIRPACT_JUDGE_RECORDING_PROBES_H
#define AIRPACT_JUDGE_RECORDING_PROBES_H

#include "target/pool.h"

/* Adds "probes" to the `document` of a newly discovered context: readings by section, group and
 * name, each one text for all paths or a list of one for each. */
bool record_probes(Pool *pool, json_t *document, GError **error);

#endif

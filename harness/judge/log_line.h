/* Rule 2 of the render contract: the one log line that says what failed to render. */
#ifndef AIRPACT_JUDGE_LOG_LINE_H
#define AIRPACT_JUDGE_LOG_LINE_H

#include "target/observation.h"

/* What is wrong with the log of a failed `observation`, or NULL. `answer` is Airflow's when it
 * failed in the same way, and otherwise NULL; `fields` are the scenario's. */
const char *log_line_flaw(const Observation *observation, const Observation *answer,
                          const json_t *fields);

#endif

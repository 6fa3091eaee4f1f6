/* What a strict run and a lenient one say together. */
#ifndef AIRPACT_ANALYSIS_STRICT_FINDINGS_H
#define AIRPACT_ANALYSIS_STRICT_FINDINGS_H

#include "judge/run.h"

/* Whether `outcome`, a result's `target` or `airflow`, says that the task executed. */
bool has_executed(const char *outcome);

/* `lenient` has at least the results that did not execute in `strict`. Both were held to strict
 * Airflow. Gives a new reference, shaped as docs/reports.md says. With `by_task`, the cases are
 * users' templates, and causes are ranked by the tasks that they hit. */
json_t *strict_findings(const Run *strict, const Run *lenient, bool by_task);

#endif

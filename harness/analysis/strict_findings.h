/* What a strict run and a lenient one say together. */
#ifndef AIRPACT_ANALYSIS_STRICT_FINDINGS_H
#define AIRPACT_ANALYSIS_STRICT_FINDINGS_H

#include "judge/run.h"

/* `lenient` has at least the results that did not execute in `strict`. Both were held to strict
 * Airflow. Gives a new reference, shaped as docs/reports.md says. With `by_task`, the cases are
 * users' templates, and causes are ranked by the tasks that they hit. Fails when no result
 * was judged, or none of those executed under either policy. */
json_t *strict_findings(const Run *strict, const Run *lenient, bool by_task, GError **error);

#endif

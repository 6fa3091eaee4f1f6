/* The `causes` and `features` of report.json. */
#ifndef AIRPACT_REPORT_CAUSES_JSON_H
#define AIRPACT_REPORT_CAUSES_JSON_H

#include "judge/summary.h"

/* Each gives a new reference. */
json_t *causes_json(const Summary *summary);
json_t *features_json(const Summary *summary);

/* Completes the results of `run`, which were read from `report`, with what those lists say once for
 * all of them. A report without fixes or harms gets those that its verdicts imply. */
void read_root_causes(Run *run, const json_t *report);

#endif

/* Rules for all that was discovered in Airflow, so that a new release's keys, members, filters and
 * tests are tried without anyone listing them. */
#ifndef AIRPACT_ANALYSIS_EXPLORE_DISCOVERED_H
#define AIRPACT_ANALYSIS_EXPLORE_DISCOVERED_H

#include "judge/discovered.h"

/* The caller frees the text, which is in the grammar's notation. */
char *discovered_rules(const DiscoveredContext *context);

#endif

/* An exploration as a case file: the findings are its cases, and all else is in comments. */
#ifndef AIRPACT_REPORT_EXPLORE_H
#define AIRPACT_REPORT_EXPLORE_H

#include "analysis/explore/explore.h"

/* `airflow` is the version that `target` was compared with. */
void append_exploration(GString *out, const Exploration *exploration, const Target *target,
                        const char *airflow);

#endif

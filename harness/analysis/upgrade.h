/* What an upgrade of Airflow does to templates, from the recordings of both versions. */
#ifndef AIRPACT_ANALYSIS_UPGRADE_H
#define AIRPACT_ANALYSIS_UPGRADE_H

#include "report/upgrade.h"

/* `scenarios` holds `const CaseScenario *`. The caller owns the result. */
Upgrade *compare_versions(const GPtrArray *scenarios, const char *before, const char *after,
                          GError **error);

#endif

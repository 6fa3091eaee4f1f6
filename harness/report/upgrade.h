/* An upgrade of Airflow, case by case, for the terminal and in Markdown. */
#ifndef AIRPACT_REPORT_UPGRADE_H
#define AIRPACT_REPORT_UPGRADE_H

#include "analysis/upgrade.h"

void append_upgrade_text(GString *out, const Upgrade *upgrade);
void append_upgrade_markdown(GString *out, const Upgrade *upgrade);

#endif

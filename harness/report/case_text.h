/* One of the explorer's findings, written as a case in the Lua DSL. */
#ifndef AIRPACT_REPORT_CASE_TEXT_H
#define AIRPACT_REPORT_CASE_TEXT_H

#include "analysis/explore/trial.h"

void append_case(GString *out, const char *name, const Trial *finding);

#endif

/* A finding, written as a case in the Lua DSL. */
#ifndef AIRPACT_ANALYSIS_EXPLORE_CASE_TEXT_H
#define AIRPACT_ANALYSIS_EXPLORE_CASE_TEXT_H

#include "analysis/explore/trial.h"

void append_case(GString *out, const char *name, const Trial *finding);

#endif

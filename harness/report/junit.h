/* junit.xml: a suite for each family. Unexpected results fail, and known gaps are skipped. */
#ifndef AIRPACT_REPORT_JUNIT_H
#define AIRPACT_REPORT_JUNIT_H

#include "judge/summary.h"

void append_junit(GString *out, const Run *run, const Summary *summary);

#endif

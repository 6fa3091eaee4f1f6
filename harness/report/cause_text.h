/* The words that every text view has for a root cause. */
#ifndef AIRPACT_REPORT_CAUSE_TEXT_H
#define AIRPACT_REPORT_CAUSE_TEXT_H

#include "judge/summary.h"

/* What the cause does to a task, in a word or two. */
const char *harm_in_words(Harm harm);

/* How far it reaches: "41 results, 3 known, everyday use, in the agent". The caller frees it. */
char *cause_extent(const Cause *cause);

#endif

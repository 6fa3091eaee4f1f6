/* The order in which a runtime had best turn on StrictUndefined. */
#ifndef AIRPACT_ANALYSIS_STRICT_ORDER_H
#define AIRPACT_ANALYSIS_STRICT_ORDER_H

#include "analysis/strict_report.h"

/* Fills the `order` of a report whose counts and sorted lists are complete. */
void recommend_order(StrictReport *report);

#endif

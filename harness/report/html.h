/* report.html: one file that needs no network. */
#ifndef AIRPACT_REPORT_HTML_H
#define AIRPACT_REPORT_HTML_H

#include "base/text.h"
#include "support/failure.h"

/* The page of reports/assets, with its style, its scripts and `report_json` inside it. */
bool append_html(GString *out, Text report_json, GError **error);

#endif

/* A report as a page: one file that needs no network. */
#ifndef AIRPACT_REPORT_HTML_H
#define AIRPACT_REPORT_HTML_H

#include "base/text.h"
#include "support/failure.h"

/* The page of reports/assets, with its style, `report_json`, and the NULL-terminated `scripts`
 * that draw it. */
bool append_html(GString *out, Text report_json, const char *const *scripts, GError **error);

/* One file of reports/assets, as it is. */
bool append_asset(GString *out, Text name, GError **error);

#endif

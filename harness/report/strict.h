/* Readiness for StrictUndefined, for the terminal. Its first line is the answer. */
#ifndef AIRPACT_REPORT_STRICT_H
#define AIRPACT_REPORT_STRICT_H

#include "support/json.h"

/* Long lists are cut short unless `everything` is asked for; every blocker is at least named. */
void append_strict_text(GString *out, const json_t *strict, bool everything);

#endif

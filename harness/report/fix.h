/* What `--fix` and `--diff` did, and what they left. */
#ifndef AIRPACT_REPORT_FIX_H
#define AIRPACT_REPORT_FIX_H

#include "dags/fix/fix.h"

/* A line for each rewrite that was made or left, and the totals. `is_written` sets the tense. */
void append_fix_text(GString *out, const Fix *fix, bool is_written);

/* A table of the rewrites that were made, and one of those left. Nothing if `fix` is NULL. */
void append_fix_markdown(GString *out, const Fix *fix);

/* Adds the keys `fixed` and `not_fixed` to `report`, unless `fix` is NULL. */
void add_fix_json(json_t *report, const Fix *fix);

#endif

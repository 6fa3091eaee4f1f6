/* The views of a lint's findings. */
#ifndef AIRPACT_REPORT_LINT_H
#define AIRPACT_REPORT_LINT_H

#include "dags/fix/fix.h"
#include "support/terminal.h"

/* With `everything`, what was not checked is listed rather than counted. */
void append_lint_text(GString *out, Findings *findings, Palette palette, bool everything);
void append_lint_annotations(GString *out, const Findings *findings, bool everything);

/* It also tells what `fix` rewrote and left, unless that is NULL. */
void append_lint_json(GString *out, const Findings *findings, const Fix *fix);

#endif

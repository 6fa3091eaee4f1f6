/* The changes between two runs, for the terminal and in Markdown. */
#ifndef AIRPACT_REPORT_CHANGES_H
#define AIRPACT_REPORT_CHANGES_H

#include "judge/changes.h"

/* `changes` lead up to `run`. */
void append_changes_text(GString *out, const Run *run, const GArray *changes);
void append_changes_markdown(GString *out, const GArray *changes);

#endif

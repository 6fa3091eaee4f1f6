/* The context matrix, for the terminal and in Markdown. Both give a count for each group, and then
 * the names that differ. */
#ifndef AIRPACT_REPORT_CONTEXT_H
#define AIRPACT_REPORT_CONTEXT_H

#include "support/json.h"

/* With `everything`, each name is listed. Otherwise missing members are only named. */
void append_context_text(GString *out, const json_t *matrix, bool everything);
void append_context_markdown(GString *out, const json_t *matrix);

/* Whether every key is there and the same, and no member holds something else. A member that is
 * missing or can't be printed fails loudly, and an extra name harms no template of Airflow's. */
bool context_is_sound(const json_t *matrix);

#endif

/* A target's badge: an SVG that needs no network. */
#ifndef AIRPACT_REPORT_BADGE_H
#define AIRPACT_REPORT_BADGE_H

#include "analysis/scoreboard.h"

/* What the badge says, and the name of its file. The caller frees each. */
char *badge_text(const Entrant *entrant);
char *badge_file(const Entrant *entrant);

void append_badge(GString *out, const Entrant *entrant);

/* The names of the badges in `folder`, without other tools' files that are named alike. The caller
 * frees the list. */
GStrv badges_in(const char *folder);

#endif

/* The scoreboard's files: scoreboard.md, scoreboard.html and a badge for each target. */
#ifndef AIRPACT_REPORT_SCOREBOARD_H
#define AIRPACT_REPORT_SCOREBOARD_H

#include "analysis/scoreboard.h"

bool write_scoreboard(const Scoreboard *board, const char *folder, GError **error);

#endif

/* Progress on standard error, for work that turns out to be long. A terminal gets one line that is
 * redrawn; a log gets a line now and then. */
#ifndef AIRPACT_TARGET_PROGRESS_H
#define AIRPACT_TARGET_PROGRESS_H

#include <glib.h>
#include <stdbool.h>

typedef struct {
    const char *label;
    size_t total;
    size_t done;
    bool on_terminal;
    bool shown;
    gint64 due;
} Progress;

Progress progress_start(const char *label, size_t total);

/* Cheap enough to call after every step. */
void progress_show(Progress *progress);
void progress_end(const Progress *progress);

#endif

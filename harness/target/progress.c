/* Drawing progress. */
#include "target/progress.h"

#include <unistd.h>

#include "support/terminal.h"

enum { QUIET_MILLISECONDS = 1000, REDRAW_MILLISECONDS = 100, LOG_MILLISECONDS = 15000 };

static const char CLEAR_LINE[] = "\r\033[K";

static void wait_for(Progress *progress, int milliseconds) {
    progress->due =
        g_get_monotonic_time() +
        G_TIME_SPAN_MILLISECOND * (progress->on_terminal ? milliseconds : LOG_MILLISECONDS);
}

Progress progress_start(const char *label, size_t total) {
    Progress progress = {label, total, .on_terminal = isatty(STDERR_FILENO)};
    wait_for(&progress, QUIET_MILLISECONDS);
    return progress;
}

void progress_show(Progress *progress) {
    if (g_get_monotonic_time() < progress->due) {
        return;
    }
    progress_end(progress);
    print_safely(stderr, "%s: %zu of %zu scenarios%s", progress->label, progress->done,
                 progress->total, progress->on_terminal ? "" : "\n");
    progress->shown = true;
    wait_for(progress, REDRAW_MILLISECONDS);
}

void progress_end(const Progress *progress) {
    if (progress->shown && progress->on_terminal) {
        fputs(CLEAR_LINE, stderr);
    }
}

/* The names of the verdicts. */
#include "judge/verdict.h"

#include <glib.h>

const char *const VERDICT_NAMES[] = {"silent",   "breach",      "crash",      "timeout",
                                     "loud",     "unsupported", "unrecorded", "refused",
                                     "deviates", "match",       NULL};

int index_of_name(const char *const *names, const char *name) {
    for (int i = 0; names[i]; i++) {
        if (g_strcmp0(names[i], name) == 0) {
            return i;
        }
    }
    return -1;
}

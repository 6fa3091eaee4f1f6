/* Starts a program in a session of its own, which ends if airpact does. */
#ifndef AIRPACT_TARGET_SPAWN_H
#define AIRPACT_TARGET_SPAWN_H

#include <sys/types.h>

#include "support/failure.h"

enum { CHILD_STREAMS = 3 };

/* Runs `command` in `folder`, and finds it by the PATH of `environment`. It inherits no file but
 * three pipes, whose other ends go to `streams` as they are made: the caller closes those, even
 * after a failure. Gives the process, which the caller waits for, or 0 with an error. */
pid_t spawn(const char *const *command, char **environment, const char *folder,
            int streams[CHILD_STREAMS], GError **error);

#endif

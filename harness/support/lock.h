/* Keeps two airpacts from reading, changing and writing one file at the same time. */
#ifndef AIRPACT_SUPPORT_LOCK_H
#define AIRPACT_SUPPORT_LOCK_H

#include <unistd.h>

#include "support/failure.h"

/* Held until it is closed, or the process ends. */
typedef int FileLock;
enum { NO_LOCK = -1 };
G_DEFINE_AUTO_CLEANUP_FREE_FUNC(FileLock, close, NO_LOCK)

/* Waits for the right to replace `path`, which need not exist. Hold one at a time. NO_LOCK on an
 * error. */
FileLock lock_file(const char *path, GError **error);

#endif

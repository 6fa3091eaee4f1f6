/* Keeps two processes from updating one file at once. The lock is on the file's folder: the file
 * itself is replaced on each write, and a lock file would litter the user's repository. */
#include "support/lock.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>

FileLock lock_file(const char *path, GError **error) {
    g_autofree char *existing = realpath(path, NULL);
    g_autofree char *folder = g_path_get_dirname(existing ? existing : path);
    FileLock lock = NO_LOCK;
    if (g_mkdir_with_parents(folder, ACCESSPERMS) == 0) {
        lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    }
    if (lock != NO_LOCK && flock(lock, LOCK_EX) == 0) {
        return lock;
    }
    set_error(error, "cannot write in the folder %s: %s", folder, g_strerror(errno));
    if (lock != NO_LOCK) {
        close(lock);
    }
    return NO_LOCK;
}

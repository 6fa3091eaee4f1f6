/* A child process that is not trusted to end, to read, or to stop writing. It runs in a process
 * group and a scratch folder of its own, and both go when it is freed. */
#ifndef AIRPACT_TARGET_CHILD_H
#define AIRPACT_TARGET_CHILD_H

#include <poll.h>

#include "base/text.h"
#include "target/spawn.h"

typedef struct {
    GPid pid;                   /* 0 once it has been stopped */
    int streams[CHILD_STREAMS]; /* our ends of its standard streams; -1 once closed */
    char *scratch;              /* its working folder, HOME and TMPDIR */
    GString *input;             /* waiting to be written to it */
    size_t written;             /* bytes at the start of that which have been written */
    GString *output;            /* read from it and not yet consumed */
    GString *errors;            /* the end of its standard error */
    bool errors_are_cut;        /* there was more before that */
    gint64 polled;              /* when its streams were last looked at */
} Child;

/* `command` is NULL-terminated. */
Child *child_start(const char *const *command, char **environment, GError **error);

/* Fills CHILD_STREAMS entries for poll(), and afterwards moves the bytes that are ready. */
void child_watch(const Child *child, struct pollfd *watched);
void child_transfer(Child *child, const struct pollfd *watched);

/* Both steps for one child, waiting no later than `deadline` on the monotonic clock. */
void child_exchange(Child *child, gint64 deadline);

/* poll() until `deadline`. */
void poll_until(struct pollfd *watched, size_t count, gint64 deadline);

void child_close_input(Child *child);
bool child_output_ended(const Child *child);
bool child_has_exited(const Child *child);

/* Lets it end by itself until `deadline`, then kills its group. Gives its wait status. */
int child_stop(Child *child, gint64 deadline);

void child_free(Child *child);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Child, child_free)

static inline gint64 seconds_from_now(double seconds) {
    return g_get_monotonic_time() + (gint64)(seconds * G_USEC_PER_SEC);
}

#endif

/* The keeper. It has a session and a name of its own, so what kills the runtime spares it. It is a
 * subreaper: every orphan of the command becomes its child, even one that left the process group.
 * So when it has no children, nothing that the command started is running. */
#include "attempt/keeper.h"

#include <errno.h>
#include <glib.h>
#include <spawn.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    RUNTIME_DIED = SIGUSR1,
    DRAIN_MS = 100,  /* for a `tee` or a `gzip` to finish the command's output */
    GRACE_MS = 5000, /* between SIGTERM and SIGKILL */
    KILL_AGAIN_MS = 20,
};

/* Gives 0 or an errno. */
static int spawn(Job *job) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, job->input, STDIN_FILENO);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &job->mask);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK);
    int error =
        posix_spawnp(&job->command, job->argv[0], &actions, &attributes, job->argv, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

static bool runtime_lives(const Job *job) {
    return getppid() == job->runtime;
}

/* Waits until the command ends or the runtime dies. Gives the last signal passed on, or 0. */
static int await_command(Job *job, const sigset_t *signals) {
    int passed_on = 0;
    while (runtime_lives(job)) {
        int status;
        pid_t ended = waitpid(-1, &status, WNOHANG);
        if (ended == job->command) {
            job->status = status;
            break;
        }
        int received = ended > 0 ? SIGCHLD : sigwaitinfo(signals, NULL);
        if (received > 0 && received != SIGCHLD && received != RUNTIME_DIED) {
            passed_on = received;
            kill(-job->command, received);
        }
    }
    return passed_on;
}

static bool has_children(void) {
    pid_t ended;
    do {
        ended = waitpid(-1, NULL, WNOHANG);
    } while (ended > 0);
    return ended == 0;
}

/* Whether all children ended in time. The wait is cut short when the runtime dies. */
static bool await_children(const Job *job, const sigset_t *signals, int64_t milliseconds) {
    int64_t deadline = g_get_monotonic_time() + milliseconds * G_TIME_SPAN_MILLISECOND;
    while (has_children()) {
        int64_t left = deadline - g_get_monotonic_time();
        if (left <= 0 || !runtime_lives(job)) {
            return false;
        }
        struct timespec delay = {left / G_USEC_PER_SEC, left % G_USEC_PER_SEC * 1000};
        sigtimedwait(signals, NULL, &delay);
    }
    return true;
}

/* Signals the process group of each child that has left the command's. */
static void signal_other_groups(const Job *job, int signal_number) {
    g_autofree char *children = NULL;
    g_file_get_contents("/proc/thread-self/children", &children, NULL, NULL);
    char *rest = children;
    for (pid_t child; rest && (child = (pid_t)strtol(rest, &rest, 10)) > 0;) {
        pid_t group = getpgid(child);
        if (group > 1 && group != job->command) {
            kill(-group, signal_number);
        }
    }
}

static void end_descendants(const Job *job, const sigset_t *signals, int passed_on) {
    if (await_children(job, signals, DRAIN_MS)) {
        return;
    }
    if (runtime_lives(job)) {
        if (passed_on != SIGTERM) { /* a second one could break into a handler's cleanup */
            kill(-job->command, SIGTERM);
        }
        signal_other_groups(job, SIGTERM);
    }
    if (await_children(job, signals, GRACE_MS)) {
        return;
    }
    kill(-job->command, SIGKILL);
    while (has_children()) { /* each death can hand over more orphans */
        signal_other_groups(job, SIGKILL);
        g_usleep(KILL_AGAIN_MS * G_TIME_SPAN_MILLISECOND);
    }
}

void keeper_run(Job *job) {
    sigset_t signals = job->awaited;
    sigaddset(&signals, RUNTIME_DIED);
    sigprocmask(SIG_BLOCK, &signals, NULL);
    setsid();
    prctl(PR_SET_NAME, "task-keeper");
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    prctl(PR_SET_PDEATHSIG, RUNTIME_DIED);
    job->start_error = runtime_lives(job) ? spawn(job) : ESRCH;
    if (!job->start_error) {
        int passed_on = await_command(job, &signals);
        if (job->status != 0 || passed_on || !runtime_lives(job)) {
            end_descendants(job, &signals, passed_on);
        }
    }
    _exit(0);
}

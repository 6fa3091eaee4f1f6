/* A run starts bash hundreds of times from a large process. g_spawn would fork, which copies its
 * page tables and then faults on each page that it writes again; posix_spawn can't ask for a signal
 * at the parent's death. So this uses vfork, and the child does nothing but system calls. */
#include "target/spawn.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
    const char *const *command;
    const char *folder;
    pid_t parent;
    int ends[CHILD_STREAMS]; /* the child's */
    volatile int failure;    /* an errno, which the child sets in the memory that it shares */
} Launch;

/* The pipes are made in the streams' order, so no end has the number of an earlier stream. */
static bool open_pipes(int ours[CHILD_STREAMS], int theirs[CHILD_STREAMS]) {
    for (int stream = 0; stream < CHILD_STREAMS; stream++) {
        int ends[2];
        if (pipe(ends) != 0) {
            return false;
        }
        bool is_input = stream == STDIN_FILENO;
        ours[stream] = ends[is_input];
        theirs[stream] = ends[!is_input];
        fcntl(ours[stream], F_SETFD, FD_CLOEXEC);
    }
    return true;
}

static _Noreturn void become(Launch *launch) {
    setsid();
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != launch->parent) {
        _exit(1); /* it died before that could take effect */
    }
    signal(SIGPIPE, SIG_DFL);
    for (int stream = 0; stream < CHILD_STREAMS; stream++) {
        dup2(launch->ends[stream], stream);
    }
    closefrom(CHILD_STREAMS);
    if (chdir(launch->folder) == 0) {
        execvp(launch->command[0], (char **)launch->command);
    }
    launch->failure = errno;
    _exit(1);
}

/* execvp takes its PATH from `environ`. No other thread runs, so that can be lent: share_tasks
 * and folder_read join theirs before they return, and the language server starts no target. */
static pid_t start(Launch *launch, char **environment) {
    char **own = environ;
    environ = environment;
    pid_t pid = vfork();
    if (pid == 0) {
        become(launch); /* NOLINT(clang-analyzer-unix.Vfork): see the top of this file */
    }
    environ = own;
    if (pid < 0) {
        launch->failure = errno;
    } else if (launch->failure) {
        waitpid(pid, NULL, 0);
    }
    return launch->failure ? 0 : pid;
}

pid_t spawn(const char *const *command, char **environment, const char *folder,
            int streams[CHILD_STREAMS], GError **error) {
    Launch launch = {command, folder, getpid(), {-1, -1, -1}};
    pid_t pid = 0;
    if (open_pipes(streams, launch.ends)) {
        pid = start(&launch, environment);
    } else {
        launch.failure = errno;
    }
    for (int stream = 0; stream < CHILD_STREAMS && launch.ends[stream] >= 0; stream++) {
        close(launch.ends[stream]);
    }
    if (!pid) {
        set_error(error, "cannot run %s: %s", command[0], g_strerror(launch.failure));
    }
    return pid;
}

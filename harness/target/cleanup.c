/* Puts off interrupts, and kills orphans. Both belong to the process as a whole, so the state here
 * is static. */
#include "target/cleanup.h"

#include <assert.h>
#include <glib.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static const int INTERRUPTS[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};

static struct sigaction earlier_actions[G_N_ELEMENTS(INTERRUPTS)];
static volatile sig_atomic_t interrupt;
static unsigned depth;

static void note_interrupt(int number) {
    interrupt = number;
}

void cleanup_begin(void) {
    if (depth++ > 0) {
        return;
    }
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    signal(SIGPIPE, SIG_IGN);
    struct sigaction action = {.sa_handler = note_interrupt, .sa_flags = SA_RESTART};
    for (size_t i = 0; i < G_N_ELEMENTS(INTERRUPTS); i++) {
        sigaction(INTERRUPTS[i], NULL, &earlier_actions[i]);
        if (earlier_actions[i].sa_handler != SIG_IGN) { /* as under nohup */
            sigaction(INTERRUPTS[i], &action, NULL);
        }
    }
}

/* The parent and the session of process `pid`, from /proc. */
static bool read_lineage(const char *pid, long *parent, long *session) {
    g_autofree char *path = g_build_filename("/proc", pid, "stat", NULL);
    g_autofree char *line = NULL;
    if (!g_ascii_isdigit(*pid) || !g_file_get_contents(path, &line, NULL, NULL)) {
        return false;
    }
    char *rest = strrchr(line, ')'); /* then: state, parent, group, session */
    if (!rest) {
        return false;
    }
    *parent = strtol(rest + strlen(") S"), &rest, 10);
    strtol(rest, &rest, 10);
    *session = strtol(rest, NULL, 10);
    return true;
}

/* A child in our own session is not a target's: the shell that started us may have left it. */
static bool kill_adopted(void) {
    g_autoptr(GDir) processes = g_dir_open("/proc", 0, NULL);
    bool found = false;
    for (const char *name; processes && (name = g_dir_read_name(processes));) {
        long parent;
        long session;
        if (read_lineage(name, &parent, &session) && parent == getpid() && session != getsid(0)) {
            pid_t pid = (pid_t)strtol(name, NULL, 10);
            found |= kill(pid, SIGKILL) == 0 && waitpid(pid, NULL, 0) == pid;
        }
    }
    return found;
}

static bool has_children(void) {
    siginfo_t info;
    return waitid(P_ALL, 0, &info, WEXITED | WNOHANG | WNOWAIT) == 0;
}

void cleanup_end(void) {
    assert(depth > 0);
    if (--depth > 0) {
        return;
    }
    while (has_children() && kill_adopted()) {
        /* Each one killed may leave us orphans of its own. */
    }
    signal(SIGPIPE, SIG_DFL);
    for (size_t i = 0; i < G_N_ELEMENTS(INTERRUPTS); i++) {
        sigaction(INTERRUPTS[i], &earlier_actions[i], NULL);
    }
    if (interrupt) {
        raise(interrupt);
    }
}

bool is_interrupted(void) {
    return interrupt != 0;
}

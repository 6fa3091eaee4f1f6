/* Starting, feeding and stopping one child process, without ever blocking on it. */
#include "target/child.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <sys/wait.h>

#include "support/paths.h"

enum { READ_BYTES = 64 * 1024, KEPT_ERROR_BYTES = 4096, EXIT_POLL_MICROSECONDS = 200 };

static bool start_process(Child *child, const char *const *command, char **environment,
                          GError **error) {
    g_auto(GStrv) own = g_strdupv(environment);
    own = g_environ_setenv(own, "HOME", child->scratch, FALSE);
    own = g_environ_setenv(own, "TMPDIR", child->scratch, FALSE);
    child->pid = spawn(command, own, child->scratch, child->streams, error);
    return child->pid != 0;
}

Child *child_start(const char *const *command, char **environment, GError **error) {
    g_autoptr(Child) child = g_new(Child, 1);
    *child = (Child){.streams = {-1, -1, -1},
                     .scratch = g_dir_make_tmp("airpact-XXXXXX", error),
                     .input = g_string_new(NULL),
                     .output = g_string_new(NULL),
                     .errors = g_string_new(NULL)};
    if (!child->scratch || !start_process(child, command, environment, error)) {
        return NULL;
    }
    for (int stream = 0; stream < CHILD_STREAMS; stream++) {
        g_unix_set_fd_nonblocking(child->streams[stream], TRUE, NULL);
    }
    return g_steal_pointer(&child);
}

static void close_stream(Child *child, int stream) {
    if (child->streams[stream] >= 0) {
        close(child->streams[stream]);
        child->streams[stream] = -1;
    }
}

void child_close_input(Child *child) {
    close_stream(child, STDIN_FILENO);
}

bool child_output_ended(const Child *child) {
    return child->streams[STDOUT_FILENO] < 0;
}

void child_watch(const Child *child, struct pollfd *watched) {
    int input = child->input->len ? child->streams[STDIN_FILENO] : -1;
    watched[STDIN_FILENO] = (struct pollfd){input, POLLOUT};
    watched[STDOUT_FILENO] = (struct pollfd){child->streams[STDOUT_FILENO], POLLIN};
    watched[STDERR_FILENO] = (struct pollfd){child->streams[STDERR_FILENO], POLLIN};
}

static bool would_block(void) {
    return errno == EAGAIN || errno == EINTR;
}

/* What is written is dropped only once it is the larger part, or a long line would be moved again
 * for each pipeful. */
static void write_input(Child *child) {
    GString *input = child->input;
    ssize_t count = write(child->streams[STDIN_FILENO], input->str + child->written,
                          input->len - child->written);
    if (count < 0 && !would_block()) {
        child_close_input(child);
    }
    child->written += (size_t)MAX(count, 0);
    if (child->written > input->len / 2) {
        g_string_erase(input, 0, (gssize)child->written);
        child->written = 0;
    }
}

static void read_stream(Child *child, int stream, GString *into) {
    char bytes[READ_BYTES];
    ssize_t count = read(child->streams[stream], bytes, sizeof bytes);
    if (count > 0) {
        g_string_append_len(into, bytes, count);
    } else if (count == 0 || !would_block()) {
        close_stream(child, stream);
    }
}

static void read_errors(Child *child) {
    read_stream(child, STDERR_FILENO, child->errors);
    if (child->errors->len > KEPT_ERROR_BYTES) {
        g_string_erase(child->errors, 0, (gssize)(child->errors->len - KEPT_ERROR_BYTES));
        child->errors_are_cut = true;
    }
}

void child_transfer(Child *child, const struct pollfd *watched) {
    child->polled = g_get_monotonic_time();
    if (watched[STDIN_FILENO].revents) {
        write_input(child);
    }
    if (watched[STDOUT_FILENO].revents) {
        read_stream(child, STDOUT_FILENO, child->output);
    }
    if (watched[STDERR_FILENO].revents) {
        read_errors(child);
    }
}

void poll_until(struct pollfd *watched, size_t count, gint64 deadline) {
    gint64 milliseconds = (deadline - g_get_monotonic_time()) / G_TIME_SPAN_MILLISECOND + 1;
    poll(watched, count, (int)CLAMP(milliseconds, 0, G_MAXINT));
}

void child_exchange(Child *child, gint64 deadline) {
    struct pollfd watched[CHILD_STREAMS];
    child_watch(child, watched);
    poll_until(watched, CHILD_STREAMS, deadline);
    child_transfer(child, watched);
}

/* It stays a zombie, so that its group's number cannot pass to another process before the kill. */
bool child_has_exited(const Child *child) {
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)child->pid, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid;
}

int child_stop(Child *child, gint64 deadline) {
    child_close_input(child);
    while (!child_has_exited(child) && g_get_monotonic_time() < deadline) {
        g_usleep(EXIT_POLL_MICROSECONDS);
    }
    kill(-child->pid, SIGKILL);
    int status = 0;
    waitpid(child->pid, &status, 0);
    child->pid = 0;
    read_errors(child);
    return status;
}

void child_free(Child *child) {
    if (child->pid) {
        child_stop(child, 0);
    }
    for (int stream = 0; stream < CHILD_STREAMS; stream++) {
        close_stream(child, stream);
    }
    if (child->scratch) {
        remove_tree(child->scratch);
    }
    g_free(child->scratch);
    g_string_free(child->input, TRUE);
    g_string_free(child->output, TRUE);
    g_string_free(child->errors, TRUE);
    g_free(child);
}

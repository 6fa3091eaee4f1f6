/* Stops a case file that runs too long. The timer counts processor time, so that a busy machine
 * fails no file.
 *
 * Its first signal sets a hook, which Lua allows in a handler. A hook runs only between
 * instructions, so a second signal with no hook in between means that the thread is inside one
 * library call, such as a pattern that backtracks. */
#include "corpus/lua_timer.h"

#include <lauxlib.h>
#include <signal.h>
#include <sys/time.h>
#include <unistd.h>

#include "corpus/lua_module.h"
#include "support/terminal.h"

enum { GRACE_MICROSECONDS = 100000, STATUS_STUCK = 2 };

static lua_State *timed_thread;
static GString *timed_file; /* made printable beforehand, since a handler must not allocate */
static volatile sig_atomic_t is_late;
static volatile sig_atomic_t hook_has_run;

/* The hook that fails a file whose time is up. It runs at every instruction, so that no pcall can
 * carry on. */
static void raise_out_of_time(lua_State *thread, lua_Debug *event) {
    hook_has_run = true;
    luaL_error(thread, OUT_OF_TIME);
}

static void exit_stuck(void) {
    char message[PATH_MAX + sizeof OUT_OF_TIME];
    snprintf(message, sizeof message, "airpact: %s:%d: " OUT_OF_TIME "\n", timed_file->str,
             case_lines(timed_thread).inner);
    ssize_t written = write(STDERR_FILENO, message, strlen(message));
    (void)written; /* there is nowhere else to say it */
    _exit(STATUS_STUCK);
}

static void on_tick(int signal_number) {
    if (is_late && !hook_has_run) {
        exit_stuck();
    }
    is_late = true;
    hook_has_run = false;
    lua_sethook(timed_thread, raise_out_of_time, LUA_MASKCOUNT, 1);
}

void lua_timer_start(lua_State *thread, const char *file) {
    g_assert(!timed_file);
    timed_thread = thread;
    timed_file = g_string_new(NULL);
    append_printable(timed_file, text_of(file));
    is_late = false;
    sigaction(SIGVTALRM, &(struct sigaction){.sa_handler = on_tick, .sa_flags = SA_RESTART}, NULL);
    struct itimerval budget = {.it_value.tv_sec = CASE_FILE_SECONDS,
                               .it_interval.tv_usec = GRACE_MICROSECONDS};
    setitimer(ITIMER_VIRTUAL, &budget, NULL);
}

bool lua_timer_stop(void) {
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){0}, NULL);
    g_string_free(g_steal_pointer(&timed_file), TRUE);
    return is_late;
}

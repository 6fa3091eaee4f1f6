/* Stops a case file that runs too long. The timer counts the processor time of the thread that runs
 * the file, so that a busy machine fails no file, and its signal goes to that thread.
 *
 * Its first signal sets a hook, which Lua allows in a handler. A hook runs only between
 * instructions, so a second signal with no hook in between means that Lua is inside one
 * library call, such as a pattern that backtracks. */
#include "corpus/lua_timer.h"

#include <lauxlib.h>
#include <signal.h>
#include <time.h>
#include <unistd.h>

#include "corpus/lua_module.h"
#include "support/terminal.h"

#ifndef sigev_notify_thread_id /* the manual's name, which glibc lacks */
#define sigev_notify_thread_id _sigev_un._tid
#endif

enum { GRACE_NANOSECONDS = 100000000, STATUS_STUCK = 2 };

static _Thread_local struct {
    timer_t id;
    lua_State *coroutine;
    GString *file; /* made printable beforehand, since a handler must not allocate */
    volatile sig_atomic_t is_late;
    volatile sig_atomic_t hook_has_run;
} timer;

/* The hook that fails a file whose time is up. It runs at every instruction, so that no pcall can
 * carry on. */
static void raise_out_of_time(lua_State *coroutine, lua_Debug *event) {
    timer.hook_has_run = true;
    luaL_error(coroutine, OUT_OF_TIME);
}

static void exit_stuck(void) {
    char message[PATH_MAX + sizeof OUT_OF_TIME];
    snprintf(message, sizeof message, "airpact: %s:%d: " OUT_OF_TIME "\n", timer.file->str,
             case_lines(timer.coroutine).inner);
    ssize_t written = write(STDERR_FILENO, message, strlen(message));
    (void)written; /* there is nowhere else to say it */
    _exit(STATUS_STUCK);
}

static void on_tick(int signal_number) {
    if (timer.is_late && !timer.hook_has_run) {
        exit_stuck();
    }
    timer.is_late = true;
    timer.hook_has_run = false;
    lua_sethook(timer.coroutine, raise_out_of_time, LUA_MASKCOUNT, 1);
}

bool lua_timer_start(lua_State *coroutine, const char *file) {
    g_assert(!timer.file);
    sigaction(SIGVTALRM, &(struct sigaction){.sa_handler = on_tick, .sa_flags = SA_RESTART}, NULL);
    struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID,
                             .sigev_signo = SIGVTALRM,
                             .sigev_notify_thread_id = gettid()};
    if (timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &timer.id) != 0) {
        return false;
    }
    timer.coroutine = coroutine;
    timer.file = g_string_new(NULL);
    append_printable(timer.file, text_of(file));
    timer.is_late = false;
    struct itimerspec budget = {.it_value.tv_sec = CASE_FILE_SECONDS,
                                .it_interval.tv_nsec = GRACE_NANOSECONDS};
    timer_settime(timer.id, 0, &budget, NULL);
    return true;
}

bool lua_timer_stop(void) {
    timer_delete(timer.id);
    g_string_free(g_steal_pointer(&timer.file), TRUE);
    return timer.is_late;
}

/* Holds one case file to its budget of processor time. */
#ifndef AIRPACT_CORPUS_LUA_TIMER_H
#define AIRPACT_CORPUS_LUA_TIMER_H

#include <glib.h>
#include <lua.h>
#include <stdbool.h>

#define CASE_FILE_SECONDS 3
#define OUT_OF_TIME                                                                                \
    "still running after " G_STRINGIFY(CASE_FILE_SECONDS) " seconds; is this loop endless?"

/* Starts the calling thread's timer. When time is up, `coroutine` fails at its next instruction. If
 * it is stuck in one library call, which nothing can interrupt, the program ends with an error that
 * names `file`. False, with errno set, if the system gives no timer. */
bool lua_timer_start(lua_State *coroutine, const char *file);

/* Gives whether time ran out. */
bool lua_timer_stop(void);

#endif

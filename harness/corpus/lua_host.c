/* Runs case files in one Lua interpreter, within limits of memory and processor time.
 *
 * A file runs in a coroutine, because a failed one keeps its stack: that gives the line of any
 * error, even a lack of memory. The limits hold only while it runs, so no call made from here can
 * fail. */
#include "corpus/lua_host.h"

#include <errno.h>
#include <lauxlib.h>
#include <lualib.h>
#include <stdlib.h>

#include "base/bounds.h"
#include "corpus/lua_case.h"
#include "corpus/lua_module.h"
#include "corpus/lua_timer.h"
#include "support/paths.h"

enum { LOADER = 1 /* its place on the main stack */ };

struct LuaHost {
    lua_State *lua;
    size_t used;
    size_t memory_limit;
    bool out_of_memory;
    bool out_of_time;
};

/* Lua's allocator. It counts what is in use, and refuses to pass the memory limit. */
static void *allocate(void *data, void *block, size_t old_size, size_t new_size) {
    LuaHost *host = data;
    size_t others = host->used - (block ? old_size : 0);
    if (new_size > host->memory_limit - others) {
        host->out_of_memory = true;
        return NULL;
    }
    host->used = others + new_size;
    return g_realloc(block, new_size);
}

/* Lets `require` find airpact's own Lua modules, and no others. */
static void use_bundled_modules(lua_State *lua) {
    g_autofree char *pattern = bundled_path("lua/?.lua");
    lua_getglobal(lua, "package");
    lua_pushstring(lua, pattern);
    lua_setfield(lua, -2, "path");
    lua_pushliteral(lua, "");
    lua_setfield(lua, -2, "cpath");
    luaL_requiref(lua, "airpact.host", open_host_module, false);
    lua_settop(lua, 0);
}

LuaHost *lua_host_new(GError **error) {
    g_autoptr(LuaHost) host = g_new0(LuaHost, 1);
    host->memory_limit = SIZE_MAX;
    host->lua = lua_newstate(allocate, host);
    luaL_openlibs(host->lua);
    use_bundled_modules(host->lua);
    if (luaL_dostring(host->lua, "return (require 'airpact.loader')")) {
        set_error(error, "the case language is missing or damaged; install airpact again: %s",
                  lua_tostring(host->lua, -1));
        return NULL;
    }
    return g_steal_pointer(&host);
}

void lua_host_free(LuaHost *host) {
    lua_close(host->lua);
    g_free(host);
}

/* The timer must have been started. */
static int run_within_limits(LuaHost *host, lua_State *coroutine) {
    host->memory_limit = host->used + CASE_FILE_MEMORY_MIB * MIB;
    host->out_of_memory = false;
    int results;
    int status = lua_resume(coroutine, host->lua, 1, &results);
    host->out_of_time = lua_timer_stop();
    host->memory_limit = SIZE_MAX;
    return status;
}

/* The error's text without the place that Lua put before it, which goes to `*line`. */
static const char *split_place(const char *message, int *line) {
    if (!g_str_has_prefix(message, CASE_CHUNK ":")) {
        return message;
    }
    char *rest;
    *line = (int)strtol(message + sizeof CASE_CHUNK, &rest, 10);
    return rest + strspn(rest, ": ");
}

static char *describe_failure(const LuaHost *host, lua_State *coroutine, int *line) {
    const char *message = lua_isstring(coroutine, -1) ? lua_tostring(coroutine, -1) : "error";
    if (host->out_of_time) {
        return g_strdup(OUT_OF_TIME);
    }
    if (host->out_of_memory && strstr(message, "not enough memory")) {
        return g_strdup_printf("needs more than %d MiB of memory; make less, or split the file",
                               CASE_FILE_MEMORY_MIB);
    }
    return g_strdup(split_place(message, line));
}

/* Sets `error` from the failed `coroutine`, with the file and line, and gives false. */
static bool explain_failure(const LuaHost *host, lua_State *coroutine, const CaseFile *file,
                            GError **error) {
    CaseLines lines = case_lines(coroutine);
    int line = MAX(lines.inner, 1);
    g_autofree char *cause = describe_failure(host, coroutine, &line);
    if (lines.outer != lines.inner) {
        return set_error(error, "%s:%d: %s (called from line %d)", file->shown, line, cause,
                         lines.outer);
    }
    return set_error(error, "%s:%d: %s", file->shown, line, cause);
}

bool lua_host_run(LuaHost *host, CaseFile *file, Text source, GError **error) {
    /* What an earlier file left would add to this one's room, and chance decides which that was. */
    lua_gc(host->lua, LUA_GCCOLLECT);
    lua_State *coroutine = lua_newthread(host->lua);
    lua_pushvalue(host->lua, LOADER);
    lua_xmove(host->lua, coroutine, 1);
    lua_pushlstring(coroutine, source.data, source.length);
    bool ok;
    if (!lua_timer_start(coroutine, file->shown)) {
        ok = set_error(error, "%s: cannot set a timer for it: %s", file->shown, g_strerror(errno));
    } else if (run_within_limits(host, coroutine) == LUA_OK) {
        ok = take_cases(coroutine, file, error);
    } else {
        ok = explain_failure(host, coroutine, file, error);
    }
    lua_settop(host->lua, LOADER);
    return ok;
}

/* Runs case files. One interpreter serves all those of a thread, so that the DSL is not compiled
 * for each; a file gets globals of its own (lua/airpact/environment.lua) and its own budgets. */
#ifndef AIRPACT_CORPUS_LUA_HOST_H
#define AIRPACT_CORPUS_LUA_HOST_H

#include "corpus/case.h"

/* What one case file may use, beside its time in lua_timer.h. docs/cases.md repeats these. */
enum { CASE_FILE_MIB = 16, CASE_FILE_MEMORY_MIB = 256 };

typedef struct LuaHost LuaHost;

LuaHost *lua_host_new(GError **error);
void lua_host_free(LuaHost *host);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LuaHost, lua_host_free)

/* Adds to `file` the cases that `source` declares. An error gives the file and the line. */
bool lua_host_run(LuaHost *host, CaseFile *file, Text source, GError **error);

#endif

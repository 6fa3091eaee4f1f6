/* The module "airpact.host": what the DSL asks of C. */
#ifndef AIRPACT_CORPUS_LUA_MODULE_H
#define AIRPACT_CORPUS_LUA_MODULE_H

#include <lua.h>

/* Lua's name for every case file. Lua would cut a long path short, so that is put in later. */
#define CASE_CHUNK "case file"

/* Where a coroutine stands in the case file; both are 0 if it is not in one. */
typedef struct {
    int inner; /* the line being run */
    int outer; /* the top-level line that led there */
} CaseLines;

CaseLines case_lines(lua_State *lua);

/* For luaL_requiref. */
int open_host_module(lua_State *lua);

#endif

/* From the tables that lua/airpact/case.lua makes to cases and their scenarios. */
#ifndef AIRPACT_CORPUS_LUA_CASE_H
#define AIRPACT_CORPUS_LUA_CASE_H

#include <lua.h>

#include "corpus/case.h"

/* Adds to `file` every case of the list on top of the stack. */
bool take_cases(lua_State *lua, CaseFile *file, GError **error);

#endif

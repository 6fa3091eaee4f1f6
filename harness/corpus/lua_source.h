/* Writing Lua, for the commands that make cases. */
#ifndef AIRPACT_CORPUS_LUA_SOURCE_H
#define AIRPACT_CORPUS_LUA_SOURCE_H

#include <glib.h>

#include "base/text.h"

/* Appends a string literal, on one line, that holds exactly the bytes of `text`. What cannot be
 * seen is escaped. */
void append_lua_string(GString *out, Text text);

#endif

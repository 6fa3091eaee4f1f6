/* The functions of "airpact.host". A Lua error leaves them by a jump, so none holds memory of its
 * own while it calls Lua: text is built in one GString that the interpreter owns. */
#include "corpus/lua_module.h"

#include <lauxlib.h>
#include <unistr.h>

#include "corpus/placeholder.h"
#include "support/json.h"
#include "support/spelling.h"
#include "support/terminal.h"

enum { MOST_FRAMES = 2000 }; /* finding a frame costs as much as its depth */

CaseLines case_lines(lua_State *lua) {
    CaseLines lines = {0, 0};
    lua_Debug frame;
    for (int level = 0; level < MOST_FRAMES && lua_getstack(lua, level, &frame); level++) {
        lua_getinfo(lua, "Sl", &frame);
        if (g_str_equal(frame.source, "=" CASE_CHUNK)) {
            lines.inner = lines.inner ? lines.inner : frame.currentline;
            lines.outer = frame.currentline;
        }
    }
    return lines;
}

static GString **scratch_at(lua_State *lua, int index) {
    return lua_touserdata(lua, index);
}

static int free_scratch(lua_State *lua) {
    g_string_free(*scratch_at(lua, 1), TRUE);
    return 0;
}

static GString *empty_scratch(lua_State *lua) {
    return g_string_truncate(*scratch_at(lua, lua_upvalueindex(1)), 0);
}

/* quote(text): a JSON string, or nothing if the text isn't UTF-8. */
static int host_quote(lua_State *lua) {
    Text text;
    text.data = luaL_checklstring(lua, 1, &text.length);
    if (u8_check((const uint8_t *)text.data, text.length)) {
        return 0;
    }
    GString *out = empty_scratch(lua);
    append_json_string(out, text);
    lua_pushlstring(lua, out->str, out->len);
    return 1;
}

/* float(finite): JSON that reads back as the same float. */
static int host_float(lua_State *lua) {
    json_t *real = json_real(luaL_checknumber(lua, 1));
    GString *out = empty_scratch(lua);
    append_json(out, real);
    json_decref(real);
    lua_pushlstring(lua, out->str, out->len);
    return 1;
}

/* nearest(word, words): one of the words, or nil. */
static int host_nearest(lua_State *lua) {
    size_t count = lua_rawlen(lua, 2);
    const char **known = lua_newuserdatauv(lua, (count + 1) * sizeof *known, 0);
    for (size_t i = 0; i <= count; i++) {
        known[i] = lua_rawgeti(lua, 2, (int)i + 1) == LUA_TSTRING ? lua_tostring(lua, -1) : NULL;
        lua_pop(lua, 1);
    }
    lua_pushstring(lua, nearest_word(luaL_checkstring(lua, 1), known));
    return 1;
}

/* line(): the top-level line, so that cases made by a helper don't all point at the helper. */
static int host_line(lua_State *lua) {
    lua_pushinteger(lua, case_lines(lua).outer);
    return 1;
}

static int host_print(lua_State *lua) {
    print_safely(stderr, "%s\n", luaL_checkstring(lua, 1));
    return 0;
}

static void push_scratch(lua_State *lua) {
    GString **scratch = lua_newuserdatauv(lua, sizeof(GString *), 0);
    *scratch = g_string_new(NULL);
    lua_newtable(lua);
    lua_pushcfunction(lua, free_scratch);
    lua_setfield(lua, -2, "__gc");
    lua_setmetatable(lua, -2);
}

int open_host_module(lua_State *lua) {
    static const luaL_Reg functions[] = {
        {"quote", host_quote}, {"float", host_float}, {"nearest", host_nearest},
        {"line", host_line},   {"print", host_print}, {NULL, NULL},
    };
    lua_newtable(lua);
    push_scratch(lua);
    luaL_setfuncs(lua, functions, 1);
    lua_pushliteral(lua, CASE_CHUNK);
    lua_setfield(lua, -2, "chunk_name");
    lua_newtable(lua);
    for (int i = 0; i < PLACEHOLDER_FORM_COUNT; i++) {
        lua_pushstring(lua, PLACEHOLDER_FORMS[i].kind);
        lua_rawseti(lua, -2, i + 1);
    }
    lua_setfield(lua, -2, "placeholders");
    return 1;
}

/* Lua's string literals. */
#include "corpus/lua_source.h"

void append_lua_string(GString *out, Text text) {
    g_string_append_c(out, '"');
    for (size_t i = 0; i < text.length; i++) {
        char byte = text.data[i];
        if (byte == '"' || byte == '\\' || byte == '\n') {
            g_string_append_c(out, '\\');
            g_string_append_c(out, byte == '\n' ? 'n' : byte);
        } else if (g_ascii_iscntrl(byte)) {
            g_string_append_printf(out, "\\x%02x", (unsigned)byte);
        } else {
            g_string_append_c(out, byte);
        }
    }
    g_string_append_c(out, '"');
}

/* Lua's string literals. */
#include "corpus/lua_source.h"

void append_lua_string(GString *out, Text text) {
    g_string_append_c(out, '"');
    for (size_t at = 0, length = 1; at < text.length; at += length) {
        unsigned char byte = (unsigned char)text.data[at];
        gunichar character = g_utf8_get_char_validated(text.data + at, (gssize)(text.length - at));
        bool is_valid = g_unichar_validate(character);
        length = is_valid ? (size_t)g_unichar_to_utf8(character, NULL) : 1;
        if (byte == '"' || byte == '\\' || byte == '\n') {
            g_string_append_printf(out, "\\%c", byte == '\n' ? 'n' : byte);
        } else if (!is_valid || g_ascii_iscntrl(byte)) {
            g_string_append_printf(out, "\\x%02x", byte);
        } else if (byte == ' ' || g_unichar_isgraph(character)) {
            g_string_append_unichar(out, character);
        } else {
            g_string_append_printf(out, "\\u{%X}", character);
        }
    }
    g_string_append_c(out, '"');
}

/* Colour, and escaping of text that could otherwise drive a terminal or hide in it. */
#include "support/terminal.h"

#include <unistd.h>

Palette palette_for(FILE *stream) {
    const char *no_color = g_getenv("NO_COLOR");
    if (!isatty(fileno(stream)) || (no_color && *no_color)) {
        return (Palette){"", "", "", "", "", ""};
    }
    return (Palette){"\033[1m", "\033[2m", "\033[31m", "\033[32m", "\033[33m", "\033[0m"};
}

static bool is_invisible(gunichar character) {
    return character != ' ' && (!g_unichar_isprint(character) || g_unichar_isspace(character));
}

/* Appends the first character of `text`, and gives its length in bytes. */
static size_t append_character(GString *out, Text text) {
    unsigned char first = (unsigned char)text.data[0];
    if (g_ascii_isprint(first) || first == '\n' || first == '\t') {
        g_string_append_c(out, (char)first);
        return 1;
    }
    gunichar character = g_utf8_get_char_validated(text.data, (gssize)text.length);
    if (first < 0x80 || !g_unichar_validate(character)) {
        g_string_append_printf(out, first == '\r' ? "\\r" : "\\x%02x", first);
        return 1;
    }
    if (is_invisible(character)) {
        g_string_append_printf(out, character > 0xFFFF ? "\\U%08x" : "\\u%04x", character);
    } else {
        g_string_append_unichar(out, character);
    }
    return (size_t)g_unichar_to_utf8(character, NULL);
}

void append_printable(GString *out, Text text) {
    for (size_t at = 0; at < text.length;) {
        at += append_character(out, text_from(text, at));
    }
}

static const char *whitespace_sign(Text text, size_t at) {
    switch (text.data[at]) {
    case '\n':
        return "↵";
    case '\t':
        return "→";
    case ' ': {
        /* A quote that opens or closes the whole text does not count as its end. */
        size_t margin = text.data[0] == '"' && text.data[text.length - 1] == '"';
        bool lone = at > margin && at + 1 + margin < text.length &&
                    !g_ascii_isspace(text.data[at - 1]) && !g_ascii_isspace(text.data[at + 1]);
        return lone ? NULL : "·";
    }
    default:
        return NULL;
    }
}

/* How many bytes at the start are visible ASCII. Most text is, and is copied in one piece. */
static size_t plain_length(Text text) {
    size_t length = 0;
    while (length < text.length && g_ascii_isgraph(text.data[length])) {
        length++;
    }
    return length;
}

void append_visible(GString *out, Text text) {
    for (size_t at = 0; at < text.length;) {
        size_t plain = plain_length(text_from(text, at));
        const char *sign = whitespace_sign(text, at);
        if (plain > 0) {
            g_string_append_len(out, text.data + at, (gssize)plain);
            at += plain;
        } else if (sign) {
            g_string_append(out, sign);
            at++;
        } else {
            at += append_character(out, text_from(text, at));
        }
    }
}

char *on_one_line(char *text) {
    return text ? g_strdelimit(text, "\r\n", ' ') : NULL;
}

void print_safely(FILE *stream, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *raw = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autoptr(GString) safe = g_string_new(NULL);
    append_printable(safe, text_of(raw));
    fputs(safe->str, stream);
}

void append_shell_word(GString *out, const char *word) {
    static const char plain[] = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-./@:,+=";
    g_autofree char *quoted = !*word || word[strspn(word, plain)] ? g_shell_quote(word) : NULL;
    g_string_append(out, quoted ? quoted : word);
}

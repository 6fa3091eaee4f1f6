/* The inside of a word: quotes are undone, and each expansion gets one spelling. */
#include "judge/arguments/reader.h"

static void add_next(Reader *reader, Word *word, ByteKind kind) {
    if (*reader->rest) {
        word_add(word, (Text){reader->rest++, 1}, kind);
    }
}

/* Moves past a backslash, if it escapes one of the bytes `special`. */
static void skip_escaping_backslash(Reader *reader, const char *special) {
    const char *next = reader->rest;
    if (*next == '\\' && next[1] && strchr(special, next[1])) {
        reader->rest++;
    }
}

static void close_quote(Reader *reader, Word *word, const char *quote) {
    if (!reader_takes(reader, quote)) {
        word_add(word, TEXT("(a quote is not closed)"), BYTE_ACTIVE);
    }
}

void copy_bracketed(Reader *reader, GString *out) {
    const char *start = reader->rest;
    char closer = *start == '{' ? '}' : ')';
    size_t depth = 0;
    do {
        char byte = *reader->rest++;
        depth += byte == *start;
        depth -= byte == closer;
        if (byte == '\\' && *reader->rest) {
            reader->rest++;
        }
    } while (depth > 0 && *reader->rest);
    g_string_append_len(out, start, reader->rest - start);
}

static void read_backticks(Reader *reader, bool is_quoted, GString *out) {
    g_autoptr(GString) inside = g_string_new(NULL);
    while (*reader->rest && !reader_takes(reader, "`")) {
        skip_escaping_backslash(reader, is_quoted ? "$`\\\"" : "$`\\");
        g_string_append_c(inside, *reader->rest++);
    }
    Reader inner = {inside->str, reader->depth, reader->reading};
    read_substitution(&inner, out);
    g_string_append(out, inner.rest);
}

/* The length of the name or the special parameter that `text` starts with, or 0. */
static size_t parameter_length(const char *text) {
    if (*text && strchr("@*#?-$!" G_CSET_DIGITS, *text)) {
        return 1;
    }
    return strspn(text, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_");
}

/* Adds an expansion to `word`, in one spelling for all its forms. Gives false, having read nothing,
 * unless one comes next. */
static bool read_expansion(Reader *reader, Word *word, bool is_quoted) {
    const char *next = reader->rest;
    if (*next != '$' && *next != '`') {
        return false;
    }
    /* It expands to nothing, and is the one way to part two bytes in a heredoc. */
    if (reader_takes(reader, "${0+}")) {
        return true;
    }
    g_autoptr(GString) spelling = g_string_new(is_quoted ? "\"$" : "$");
    size_t name = parameter_length(next + 1);
    if (reader_takes(reader, "`")) {
        read_backticks(reader, is_quoted, spelling);
    } else if (next[1] == '{' || (next[1] == '(' && next[2] == '(')) {
        reader->rest++;
        copy_bracketed(reader, spelling);
    } else if (reader_takes(reader, "$(")) {
        read_substitution(reader, spelling);
    } else if (name > 0 || next[1] == '[') {
        name = name > 0 ? name : strcspn(next + 1, "]");
        g_string_append_printf(spelling, "{%.*s}", (int)name, next + 1);
        reader->rest += name + 1;
    } else {
        return false;
    }
    word_add(word, text_of(g_string_append(spelling, is_quoted ? "\"" : "")->str), BYTE_ACTIVE);
    reader->reading->counts[COUNT_EXPANSIONS]++;
    return true;
}

/* Text in which only expansions are active, and a backslash escapes only the bytes `special`. */
static void read_expanding(Reader *reader, Word *word, char end, const char *special) {
    while (*reader->rest && *reader->rest != end) {
        if (!reader_takes(reader, "\\\n") && !read_expansion(reader, word, true)) {
            skip_escaping_backslash(reader, special);
            add_next(reader, word, BYTE_QUOTED);
        }
    }
}

void read_heredoc_text(Reader *reader, Word *word) {
    read_expanding(reader, word, '\0', "$`\\");
}

static gunichar read_number(Reader *reader, int base, int most_digits) {
    gunichar number = 0;
    for (; most_digits > 0; most_digits--) {
        int digit = g_ascii_xdigit_value(*reader->rest);
        if (digit < 0 || digit >= base) {
            break;
        }
        number = number * (gunichar)base + (gunichar)digit;
        reader->rest++;
    }
    return number;
}

/* Reads what follows a backslash in $'...'. An escape that gives no plain byte is kept as it is
 * spelt. */
static void read_ansi_escape(Reader *reader, Word *word) {
    static const char LETTERS[] = "abeEfnrtv\\'\"?";
    static const char MEANINGS[] = "\a\b\033\033\f\n\r\t\v\\'\"?";
    const char *start = reader->rest;
    const char *letter = *start ? strchr(LETTERS, *start) : NULL;
    char bytes[8] = {0};
    if (letter) {
        bytes[0] = MEANINGS[letter - LETTERS];
        reader->rest++;
    } else if (reader_takes(reader, "x")) {
        bytes[0] = (char)read_number(reader, 16, 2);
    } else if (reader_takes(reader, "u") || reader_takes(reader, "U")) {
        g_unichar_to_utf8(read_number(reader, 16, *start == 'u' ? 4 : 8), bytes);
    } else {
        bytes[0] = (char)read_number(reader, 8, 3);
    }
    if (bytes[0]) {
        word_add(word, text_of(bytes), BYTE_QUOTED);
    } else if (reader->rest > start || *start == 'c') {
        word_add(word, (Text){start - 1, (size_t)(reader->rest - start) + 1}, BYTE_ACTIVE);
    } else {
        word_add(word, TEXT("\\"), BYTE_QUOTED);
    }
}

static void read_single_quotes(Reader *reader, Word *word, bool has_escapes) {
    word_add(word, TEXT("'"), BYTE_QUOTE);
    while (*reader->rest && *reader->rest != '\'') {
        if (has_escapes && reader_takes(reader, "\\")) {
            read_ansi_escape(reader, word);
        } else {
            add_next(reader, word, BYTE_QUOTED);
        }
    }
    close_quote(reader, word, "'");
}

void read_word(Reader *reader, Word *word) {
    while (*reader->rest && !strchr(" \t\n;&|<>()", *reader->rest)) {
        if (reader_takes(reader, "'")) {
            read_single_quotes(reader, word, false);
        } else if (reader_takes(reader, "$'")) {
            read_single_quotes(reader, word, true);
        } else if (reader_takes(reader, "\"") || reader_takes(reader, "$\"")) {
            word_add(word, TEXT("\""), BYTE_QUOTE);
            read_expanding(reader, word, '"', "$`\\\"");
            close_quote(reader, word, "\"");
        } else if (reader_takes(reader, "\\\n")) {
            continue;
        } else if (reader->rest[1] && reader_takes(reader, "\\")) {
            add_next(reader, word, BYTE_QUOTED);
        } else if (!read_expansion(reader, word, false)) {
            add_next(reader, word, BYTE_BARE);
        }
    }
}

/* Backslashes and the four kinds of quotes. */
#include "attempt/shell/scanner.h"

#include <glib.h>

/* After the opening quote, to after the closing one. */
static void scan_single_quoted(Scanner *scanner) {
    for (int symbol; (symbol = peek_raw(scanner)) != END && symbol != '\'';) {
        if (symbol == VALUE) {
            take_value(scanner, QUOTING_SINGLE);
        } else {
            advance(scanner);
        }
    }
    advance(scanner);
}

static int digits_after_escape(int letter) {
    switch (letter) {
    case 'x':
        return 2;
    case 'u':
        return 4;
    case 'U':
        return 8;
    default:
        return is_among(letter, "01234567") ? 2 : 0;
    }
}

/* After a backslash in $'..'. */
static void scan_ansi_escape(Scanner *scanner) {
    int letter = peek_raw(scanner);
    advance(scanner);
    if (letter == 'x' && byte_at(scanner, scanner->cursor.at) == '{') {
        give_up(scanner, "near a \\x{ escape");
    }
    const char *digits = is_among(letter, "xuU") ? "0123456789abcdefABCDEF" : "01234567";
    int missing = digits_after_escape(letter);
    for (; missing > 0 && is_among(peek_raw(scanner), digits); missing--) {
        advance(scanner);
    }
    bool joins = letter == VALUE || letter == 'c' ||
                 (missing > 0 && is_among(byte_at(scanner, scanner->cursor.at), digits));
    if (joins && peek_raw(scanner) == VALUE) {
        refuse(scanner, scanner->cursor.slot,
               "would become part of the backslash escape before it; complete that escape");
    }
}

/* After $', to after the closing quote. */
static void scan_ansi_quoted(Scanner *scanner) {
    for (int symbol; (symbol = peek_raw(scanner)) != END && symbol != '\'';) {
        advance(scanner);
        if (symbol == VALUE) {
            take_value(scanner, QUOTING_ANSI);
        } else if (symbol == '\\') {
            scan_ansi_escape(scanner);
        }
    }
    advance(scanner);
}

/* Whether text reads the same whether or not the single quotes around it count. */
static bool needs_no_quotes(Text text) {
    for (size_t at = 0; at + 1 < text.length; at++) {
        if (text.data[at] == '\\' && !is_among(text.data[at + 1], "nrt")) {
            return false;
        }
    }
    return !holds_any(text, "}\"$`");
}

static void check_bare_backslash(Scanner *scanner) {
    if (scanner->level.list_name.length > 0 && scanner->level.depth > 0) {
        give_up(scanner, "near a backslash or $'..' in an array in $( ), which bash 5.2 misreads");
    }
}

/* At ' or $'. Inside an expansion, whether these quote depends on the operator, on the quotes
 * around it and on the shell's options. */
static void scan_literal_string(Scanner *scanner, Quoting quoting) {
    bool ansi = skip_byte(scanner, '$');
    skip_byte(scanner, '\'');
    Cursor start = scanner->cursor;
    if (ansi) {
        check_bare_backslash(scanner); /* bash rewrites a quote in this string as one */
        scan_ansi_quoted(scanner);
    } else {
        scan_single_quoted(scanner);
    }
    Text content = stretch_text(scanner, stretch_from(scanner, start));
    if (quoting == QUOTING_NONE && !needs_no_quotes(content)) {
        give_up(scanner, "near single quotes inside an expansion");
    }
}

/* After a backslash outside quotes, which would undo the opening quote of a value. */
static void scan_bare_escape(Scanner *scanner) {
    check_bare_backslash(scanner);
    if (peek_raw(scanner) == VALUE && !is_plain_word(next_slot(scanner)->piece->text)) {
        refuse(scanner, scanner->cursor.slot,
               "cannot be quoted directly after a backslash; double the backslash or remove it");
    }
    advance(scanner);
}

/* After a backslash in double quotes or a heredoc. It is doubled if it would escape a value. */
static void scan_quoted_escape(Scanner *scanner, Quoting quoting) {
    if (peek_raw(scanner) == VALUE) {
        Slot *slot = next_slot(scanner);
        int first = byte_at(scanner, slot->start);
        if (slot->start == slot->end || is_among(first, "\n" INTERNAL_BYTES) ||
            is_among(first, backslashed_bytes(quoting))) {
            slot->guard = "\\";
        }
    }
    advance(scanner);
}

void scan_expanding_text(Scanner *scanner, Quoting quoting) {
    int closer = quoting == QUOTING_DOUBLE ? '"' : END;
    for (int symbol; (symbol = peek(scanner)) != END && symbol != closer;) {
        if (symbol == VALUE) {
            take_value(scanner, quoting);
        } else if (symbol == '$') {
            scan_dollar(scanner, quoting);
        } else if (symbol == '`') {
            scan_backticks(scanner);
        } else if (skip_byte(scanner, '\\')) {
            scan_quoted_escape(scanner, quoting);
        } else {
            advance(scanner);
            skip_inert_bytes(scanner);
        }
    }
}

/* At a "{". A range from one case to the other yields a backslash and a backtick, unquoted. */
static void check_letter_range(Scanner *scanner) {
    Text rest = text_from(scanner->text, scanner->cursor.at + 1);
    if (rest.length >= 4 && text_starts_with(text_from(rest, 1), TEXT("..")) &&
        g_ascii_isalpha(rest.data[0]) && g_ascii_isalpha(rest.data[3]) &&
        g_ascii_isupper(rest.data[0]) != g_ascii_isupper(rest.data[3])) {
        give_up(scanner, "near a brace range that spans both letter cases");
    }
}

void scan_part(Scanner *scanner, Quoting quoting) {
    int symbol = peek(scanner);
    if (symbol == VALUE) {
        take_value(scanner, quoting);
    } else if (symbol == '\'' || (symbol == '$' && peek_second(scanner) == '\'')) {
        scan_literal_string(scanner, quoting);
    } else if (symbol == '$') {
        scan_dollar(scanner, quoting);
    } else if (symbol == '`') {
        scan_backticks(scanner);
    } else if (skip_byte(scanner, '"')) {
        scan_expanding_text(scanner, QUOTING_DOUBLE);
        advance(scanner);
    } else if (skip_byte(scanner, '\\')) {
        scan_bare_escape(scanner);
    } else {
        if (symbol == '{') {
            check_letter_range(scanner);
        }
        advance(scanner);
    }
}

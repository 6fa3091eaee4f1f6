/* The scanner's cursor. It never steps into a value by itself: only take_value passes one. */
#include "attempt/shell/scanner.h"

#include <glib.h>

enum { SCANNED_BYTES_PER_STEP = 4 };

bool holds_any(Text text, const char *bytes) {
    for (; *bytes; bytes++) {
        if (text_has_byte(text, *bytes)) {
            return true;
        }
    }
    return false;
}

bool is_name_byte(int symbol) {
    return symbol > 0 && (g_ascii_isalnum(symbol) || symbol == '_');
}

int byte_at(const Scanner *scanner, size_t at) {
    return at < scanner->text.length ? (unsigned char)scanner->text.data[at] : END;
}

Slot *next_slot(const Scanner *scanner) {
    return &scanner->slots[scanner->cursor.slot];
}

static inline int symbol_at(const Scanner *scanner, size_t at) {
    if (scanner->cursor.slot < scanner->limit.slot && next_slot(scanner)->start == at) {
        return VALUE;
    }
    return at < scanner->limit.at ? (unsigned char)scanner->text.data[at] : END;
}

int peek_raw(const Scanner *scanner) {
    return scanner->gave_up || vm_failed(scanner->vm) ? END
                                                      : symbol_at(scanner, scanner->cursor.at);
}

int peek(Scanner *scanner) {
    int symbol = peek_raw(scanner);
    while (symbol == '\\' && symbol_at(scanner, scanner->cursor.at + 1) == '\n') {
        scanner->cursor.at += 2;
        symbol = peek_raw(scanner);
    }
    return symbol;
}

int peek_second(Scanner *scanner) {
    peek(scanner);
    Cursor saved = scanner->cursor;
    advance(scanner);
    int symbol = peek(scanner);
    scanner->cursor = saved;
    return symbol;
}

void advance(Scanner *scanner) {
    if (peek_raw(scanner) >= 0) {
        scanner->cursor.at++;
    }
}

bool skip_byte(Scanner *scanner, char byte) {
    bool found = peek(scanner) == byte;
    scanner->cursor.at += found;
    return found;
}

static inline void skip_run(Scanner *scanner, bool (*belongs)(int symbol)) {
    bool value_follows = scanner->cursor.slot < scanner->limit.slot;
    size_t end = value_follows ? next_slot(scanner)->start : scanner->limit.at;
    size_t at = scanner->cursor.at;
    while (at < end && belongs((unsigned char)scanner->text.data[at])) {
        at++;
    }
    scanner->cursor.at = at;
}

static bool is_inert_byte(int symbol) {
    return is_name_byte(symbol) || symbol == '-' || symbol == '/' || symbol == '.' ||
           symbol >= 0x80;
}

void skip_name_bytes(Scanner *scanner) {
    skip_run(scanner, is_name_byte);
}

void skip_inert_bytes(Scanner *scanner) {
    skip_run(scanner, is_inert_byte);
}

Stretch stretch_from(const Scanner *scanner, Cursor start) {
    return (Stretch){start, scanner->cursor};
}

Text stretch_text(const Scanner *scanner, Stretch stretch) {
    return text_slice(scanner->text, stretch.start.at, stretch.end.at);
}

bool has_values(Stretch stretch) {
    return stretch.start.slot < stretch.end.slot;
}

/* Whether a backslash in or beside the value would be taken for a line continuation. */
static bool meets_continuation(const Scanner *scanner, const Slot *slot) {
    size_t start = slot->start - (slot->start > 0);
    size_t end = slot->end + (slot->end < scanner->text.length);
    Text around = text_slice(scanner->text, start, end);
    return text_has(around, "\\\n") || (end > slot->end && text_ends_with(around, TEXT("\\\\")));
}

static bool garbles_internal_bytes(const Scanner *scanner, Quoting quoting) {
    bool nested = scanner->level.depth > 0;
    return (scanner->open_lists > 0 && (nested || quoting == QUOTING_DOUBLE)) ||
           (nested && quoting == QUOTING_NONE);
}

bool is_indentation(const Scanner *scanner, size_t at) {
    return byte_at(scanner, at) == '\t' && is_among(byte_at(scanner, at - 1), "\t\n");
}

static bool starts_line_with_tab(const Scanner *scanner, const Slot *slot) {
    return (slot->start < slot->end && is_indentation(scanner, slot->start)) ||
           text_has(slot->piece->text, "\n\t");
}

/* Why bash would change the value before it reads its quotes, or NULL. */
static const char *damage_to(const Scanner *scanner, const Slot *slot) {
    bool escapes_backslashes = is_among('\\', backslashed_bytes(slot->quoting));
    if (scanner->edits.joins_lines && !escapes_backslashes && meets_continuation(scanner, slot)) {
        return "puts a backslash before a newline, and the heredoc around it would drop both; put "
               "the value in double quotes";
    }
    if (slot->loses_tabs && slot->quoting != QUOTING_HEREDOC &&
        starts_line_with_tab(scanner, slot)) {
        return "starts a line with a tab, which <<- would remove; use <<";
    }
    if (garbles_internal_bytes(scanner, slot->quoting) &&
        holds_any(slot->piece->text, INTERNAL_BYTES)) {
        return "holds \\x01 or \\x7f, which bash would garble here";
    }
    return NULL;
}

void take_value(Scanner *scanner, Quoting quoting) {
    Slot *slot = next_slot(scanner);
    slot->quoting = quoting;
    slot->depth = scanner->level.depth;
    slot->loses_tabs = scanner->edits.strips_tabs;
    const char *damage = damage_to(scanner, slot);
    if (damage) {
        refuse(scanner, scanner->cursor.slot, damage);
    }
    scanner->cursor = (Cursor){slot->end, scanner->cursor.slot + 1};
}

bool spend_on(Scanner *scanner, size_t bytes) {
    return vm_spend(scanner->vm, 1 + bytes / SCANNED_BYTES_PER_STEP);
}

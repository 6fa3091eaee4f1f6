/* Words: where they end, and what their unquoted bytes mean.
 *
 * A bare value that needs no quotes is read byte by byte, like the author's text, because bash too
 * will take it for a reserved word, a name or an operator of [[ ]] if it spells one. */
#include "attempt/shell/flow.h"

#include <glib.h>

#define METACHARACTERS " \t\n;&|<>()"

static void scan_comment(Scanner *scanner) {
    Cursor start = scanner->cursor;
    for (int symbol; (symbol = peek_raw(scanner)) != END && symbol != '\n';) {
        if (symbol == VALUE) {
            take_value(scanner, QUOTING_NONE);
        } else {
            advance(scanner);
        }
    }
    if (scanner->edits.joins_lines && byte_at(scanner, scanner->cursor.at - 1) == '\\') {
        give_up(scanner, "near a comment that a heredoc joins to the next line");
    }
    /* Some passes over a substitution count its quotes and brackets without seeing comments. */
    restrict_values(scanner, stretch_from(scanner, start),
                    scanner->level.depth > 0 ? RULE_PHRASE : RULE_REMARK, "in a comment");
}

int skip_blanks(Scanner *scanner) {
    while (is_among(peek(scanner), " \t")) {
        advance(scanner);
    }
    if (peek(scanner) == '#') {
        scan_comment(scanner);
    }
    return peek(scanner);
}

int skip_lines(Scanner *scanner) {
    while (skip_blanks(scanner) == '\n') {
        scan_newline(scanner);
    }
    return peek(scanner);
}

static bool at_process_substitution(Scanner *scanner) {
    return is_among(peek(scanner), "<>") && peek_second(scanner) == '(';
}

bool at_word(Scanner *scanner) {
    int symbol = peek(scanner);
    return symbol != END && (!is_among(symbol, METACHARACTERS) || at_process_substitution(scanner));
}

/* Like peek, but it steps into a value that needs no quotes. */
static int peek_into_value(Scanner *scanner) {
    if (peek(scanner) == VALUE && is_plain_word(next_slot(scanner)->piece->text)) {
        size_t start = scanner->cursor.at;
        take_value(scanner, QUOTING_WORD);
        scanner->cursor.at = start;
    }
    return peek(scanner);
}

/* list: "(" element* ")". Bash survives a syntax error here, and goes on from the next line. */
static void scan_list(Scanner *scanner, Text name) {
    scanner->level.list_name = name;
    scanner->open_lists++;
    Stage *outer = scanner->stage;
    scanner->stage = new_stage(scanner, outer); /* the elements may be run as a command */
    scanner->stage->has_own_reader = true;
    while (skip_blanks(scanner) != END && !skip_byte(scanner, ')')) {
        if (at_word(scanner)) {
            stage_add_word(scanner, scan_shell_word(scanner, WORD_ELEMENT));
        } else if (scanner->level.waiting || !skip_byte(scanner, '\n')) {
            give_up(scanner, "near an array that holds an operator");
        }
    }
    scanner->stage = outer;
    scanner->open_lists--;
    scanner->level.list_name = TEXT("");
}

static Text scan_name(Scanner *scanner) {
    Cursor start = scanner->cursor;
    if (!is_among(peek_into_value(scanner), "0123456789")) {
        while (is_name_byte(peek_into_value(scanner))) {
            skip_name_bytes(scanner);
        }
    }
    return stretch_text(scanner, stretch_from(scanner, start));
}

static bool accept_assignment_operator(Scanner *scanner) {
    if (peek_into_value(scanner) == '+') {
        Cursor plus = scanner->cursor;
        advance(scanner);
        if (peek_into_value(scanner) != '=') {
            scanner->cursor = plus;
        }
    }
    return skip_byte(scanner, '=');
}

/* assignment: name ["[" subscript "]"] ["+"] "=" [list]. An element has a subscript and no name.
 * It reads as much of this as is there. */
static void scan_assignment(Scanner *scanner, Word *word, WordKind kind) {
    Text name = kind == WORD_ELEMENT ? TEXT("") : scan_name(scanner);
    bool named = name.length > 0;
    bool declares = kind == WORD_DECLARATION || kind == WORD_KEYED_DECLARATION;
    if (kind == WORD_KEYED_DECLARATION) {
        note_associative(scanner, name);
    }
    Stretch subscript = {0};
    if ((named || kind == WORD_ELEMENT) && !declares && skip_byte(scanner, '[')) {
        const char *stray = kind == WORD_FIRST_REDIRECTED ? METACHARACTERS : "";
        subscript = scan_group(scanner, "[]", QUOTING_WORD, stray);
    } else if (!named) {
        return;
    }
    word->assigns = accept_assignment_operator(scanner);
    if (word->assigns || kind == WORD_ELEMENT) {
        restrict_subscript(scanner, named ? name : scanner->level.list_name, subscript);
    }
    word->assigns_list = word->assigns && named && skip_byte(scanner, '(');
    if (word->assigns_list) {
        scan_list(scanner, name);
    }
}

/* Checks the values from `first` to the "}" at the cursor, which a "{" before them may pair with.
 */
static void check_braced_values(Scanner *scanner, size_t first) {
    for (size_t i = first; i < scanner->cursor.slot && spend_on(scanner, 0); i++) {
        const Slot *slot = &scanner->slots[i];
        if (slot->quoting != QUOTING_WORD || slot->depth != scanner->level.depth ||
            !is_plain_word(slot->piece->text)) {
            continue;
        }
        Text around = text_slice(scanner->text, slot->start - 1, slot->end + 1);
        if (text_has_byte(slot->piece->text, ',') || text_has(around, "..")) {
            refuse(scanner, i, "would be split by the braces around it; put it in quotes");
        }
    }
}

/* Whether the cursor is at the bracket of a pattern such as @(a|b), or of a regex's group. */
static bool at_pattern_group(Scanner *scanner, int previous, WordKind kind) {
    return peek(scanner) == '(' &&
           (kind == WORD_REGEX || (is_among(previous, "@*+?!") && peek_second(scanner) != ')'));
}

static void scan_pattern_group(Scanner *scanner, WordKind kind) {
    if (scanner->open_lists > 0 && kind != WORD_REGEX) {
        give_up(scanner, "near an array that holds an extended pattern");
    }
    advance(scanner);
    Stretch group = scan_group(scanner, "()", QUOTING_WORD, "");
    /* Bash finds the group's end by counting brackets, even through a substitution. */
    for (size_t i = group.start.slot; i < group.end.slot && spend_on(scanner, 0); i++) {
        if (scanner->slots[i].depth > scanner->level.depth) {
            restrict_values(scanner, (Stretch){.start.slot = i, .end.slot = i + 1}, RULE_PHRASE,
                            "in a substitution inside a pattern");
        }
    }
}

static void scan_parts(Scanner *scanner, Word *word, WordKind kind) {
    size_t braced = SIZE_MAX; /* the first unchecked value after a "{" */
    for (int previous = END, symbol;; previous = symbol) {
        symbol = peek_into_value(scanner);
        if (is_name_byte(symbol) || symbol == '-') {
            skip_inert_bytes(scanner);
        } else if (at_pattern_group(scanner, previous, kind)) {
            scan_pattern_group(scanner, kind);
        } else if (at_process_substitution(scanner)) {
            scan_process_substitution(scanner);
        } else if (at_word(scanner) || (symbol == '|' && kind == WORD_REGEX)) {
            if (symbol == '{') {
                braced = MIN(braced, scanner->cursor.slot);
            } else if (symbol == '}' && braced != SIZE_MAX) {
                check_braced_values(scanner, braced);
                braced = scanner->cursor.slot;
            }
            word->quoted |= symbol == VALUE || is_among(symbol, "'\"\\$");
            scan_part(scanner, QUOTING_WORD);
        } else {
            return;
        }
    }
}

Word scan_shell_word(Scanner *scanner, WordKind kind) {
    peek(scanner);
    Cursor start = scanner->cursor;
    Word word = {0};
    if (kind != WORD_ARGUMENT && kind != WORD_REGEX) {
        scan_assignment(scanner, &word, kind);
    }
    scan_parts(scanner, &word, kind);
    word.stretch = stretch_from(scanner, start);
    return word;
}

Text word_text(Scanner *scanner, Word word) {
    Text raw = stretch_text(scanner, word.stretch);
    if (!spend_on(scanner, raw.length) || !holds_any(raw, "'\"\\")) {
        return raw;
    }
    Buffer out = {scanner->vm};
    char quote = '\0';
    for (size_t at = 0; at < raw.length; at++) {
        char byte = raw.data[at];
        if (byte == '\\' && quote != '\'' && at + 1 < raw.length &&
            (!quote || is_among(raw.data[at + 1], "$`\\\"\n"))) {
            at++;
            buffer_add(&out, text_slice(raw, at, at + (raw.data[at] != '\n')));
        } else if (quote ? byte == quote : is_among(byte, "'\"")) {
            quote = (char)(quote ? '\0' : byte);
        } else {
            buffer_add_byte(&out, byte);
        }
    }
    return buffer_text(&out);
}

bool word_is(Scanner *scanner, Word word, const char *reserved_words) {
    return !word.quoted && text_is_one_of(word_text(scanner, word), reserved_words);
}

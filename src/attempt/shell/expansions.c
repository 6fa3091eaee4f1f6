/* What follows a dollar sign, and backticks. */
#include "attempt/shell/scanner.h"

#include <glib.h>

#define SPECIAL_PARAMETERS "@*#?-!"

Stretch scan_group(Scanner *scanner, const char *pair, Quoting quoting, const char *stray) {
    Cursor start = scanner->cursor;
    if (!vm_enter(scanner->vm)) {
        return stretch_from(scanner, start);
    }
    size_t open = 1;
    for (int symbol; open > 0 && (symbol = peek(scanner)) != END;) {
        open += symbol == pair[0];
        open -= symbol == pair[1];
        if (is_among(symbol, stray)) {
            give_up(scanner, "near a subscript that may end early");
        }
        scan_part(scanner, quoting);
    }
    vm_leave(scanner->vm);
    return stretch_from(scanner, start);
}

void scan_arithmetic(Scanner *scanner) {
    Stretch expression = scan_group(scanner, "()", QUOTING_NONE, "");
    if (!skip_byte(scanner, ')') && peek(scanner) != END) {
        give_up(scanner, "near a (( that opens two subshells (put a space between them)");
    }
    restrict_values(scanner, expression, RULE_NUMBER, "in arithmetic");
}

static void scan_level(Scanner *scanner, Enclosure enclosure) {
    Level outer = scanner->level;
    scanner->level =
        (Level){.depth = outer.depth + 1, .in_parentheses = enclosure == IN_PARENTHESES};
    scan_commands(scanner, enclosure);
    if (scanner->level.waiting) {
        give_up(scanner, "near a heredoc whose body is outside its command substitution");
    }
    scanner->level = outer;
}

void scan_substitution(Scanner *scanner) {
    scan_level(scanner, IN_PARENTHESES);
    skip_byte(scanner, ')');
}

/* Moves to the closing backtick. Says whether bash will remove any backslash on the way. */
static bool skip_to_backtick(Scanner *scanner) {
    bool unescapes = false;
    for (int symbol; (symbol = peek_raw(scanner)) != END && symbol != '`';) {
        advance(scanner);
        if (symbol == VALUE) {
            take_value(scanner, QUOTING_NONE);
        } else if (symbol == '\\') {
            int escaped = peek_raw(scanner);
            unescapes |= escaped == VALUE || is_among(escaped, "$`\\\"\n");
            advance(scanner);
        }
    }
    return unescapes;
}

void scan_backticks(Scanner *scanner) {
    advance(scanner);
    Cursor start = scanner->cursor;
    bool unescapes = skip_to_backtick(scanner);
    Stretch inside = stretch_from(scanner, start);
    restrict_values(scanner, inside, unescapes ? RULE_BLIND_PLAIN : RULE_PHRASE,
                    "in backticks (unlike one in $( ))");
    if (has_values(inside) && spend_on(scanner, inside.end.at - start.at)) {
        Cursor limit = scanner->limit;
        scanner->cursor = start;
        scanner->limit = inside.end;
        scan_level(scanner, IN_SCRIPT);
        scanner->cursor = inside.end;
        scanner->limit = limit;
    }
    advance(scanner);
}

/* The name in ${name...}. */
static Text scan_parameter_name(Scanner *scanner) {
    if (is_among(peek(scanner), "#!")) {
        advance(scanner);
    }
    Cursor start = scanner->cursor;
    if (is_among(peek(scanner), SPECIAL_PARAMETERS)) {
        advance(scanner);
    }
    while (peek(scanner) == VALUE || is_name_byte(peek(scanner))) {
        scan_part(scanner, QUOTING_NONE);
    }
    Stretch name = stretch_from(scanner, start);
    restrict_values(scanner, name, RULE_NAME, "in a variable's name");
    return stretch_text(scanner, name);
}

/* parameter: "${" name ["[" subscript "]"] [operator word] "}" */
static void scan_parameter(Scanner *scanner) {
    if (is_among(peek(scanner), " \t\n|")) {
        give_up(scanner, "near a ${ that runs a command");
    }
    Text name = scan_parameter_name(scanner);
    if (skip_byte(scanner, '[')) {
        restrict_subscript(scanner, name, scan_group(scanner, "[]", QUOTING_NONE, "}"));
    }
    Cursor start = scanner->cursor;
    int operation = peek(scanner);
    bool slices = operation == ':' && !is_among(peek_second(scanner), "-=?+");
    for (int symbol; (symbol = peek(scanner)) != END && symbol != '}';) {
        if (is_among(symbol, "<>") && peek_second(scanner) == '(') {
            give_up(scanner, "near a process substitution inside ${ }");
        }
        scan_part(scanner, QUOTING_NONE);
    }
    restrict_values(scanner, stretch_from(scanner, start),
                    slices || operation == '@' ? RULE_NUMBER : RULE_PLAIN, "in ${ }");
    advance(scanner);
}

static bool is_name(Text text) {
    for (size_t at = 0; at < text.length; at++) {
        if (!is_name_byte(text.data[at])) {
            return false;
        }
    }
    return text.length > 0;
}

/* Keeps a value at the cursor out of the expansion before it, which `joins` would let it join.
 * Double quotes can be closed in between; but a value that is a name may be meant to join. */
static void part_from_expansion(Scanner *scanner, Quoting quoting, bool joins) {
    if (!joins) {
        return;
    }
    Slot *slot = next_slot(scanner);
    if (quoting == QUOTING_DOUBLE && !is_name(slot->piece->text)) {
        slot->guard = "\"\"";
    } else {
        refuse(scanner, scanner->cursor.slot,
               "would become part of the $ expansion before it; write \\$ for a dollar sign, or "
               "put the variable's whole name in ${ }");
    }
}

/* The first byte that bash will see of the value at the cursor, or of what follows an empty one. */
static int leading_byte(const Scanner *scanner, Quoting quoting) {
    const Slot *slot = next_slot(scanner);
    if (quoting == QUOTING_WORD && !is_plain_word(slot->piece->text)) {
        return '\'';
    }
    int byte = byte_at(scanner, slot->start);
    bool may_continue_line = slot->start == slot->end && byte == '\\';
    return may_continue_line ? '_' : byte;
}

static void scan_variable(Scanner *scanner, Quoting quoting) {
    while (is_name_byte(peek(scanner))) {
        advance(scanner);
    }
    if (peek(scanner) == VALUE) {
        part_from_expansion(scanner, quoting, is_name_byte(leading_byte(scanner, quoting)));
    }
}

/* After $$, whose second sign some of bash's passes take for the start of an expansion. */
static void scan_process_id(Scanner *scanner, Quoting quoting) {
    if (peek(scanner) == VALUE) {
        part_from_expansion(scanner, quoting, is_among(leading_byte(scanner, quoting), "({["));
    } else if (is_among(peek(scanner), "({[")) {
        give_up(scanner, "near a bracket after $$");
    }
}

static void scan_value_after_dollar(Scanner *scanner, Quoting quoting) {
    int first = leading_byte(scanner, quoting);
    bool opens_quotes =
        is_among(first, "'\"") && quoting != QUOTING_DOUBLE && quoting != QUOTING_HEREDOC;
    part_from_expansion(scanner, quoting,
                        opens_quotes || is_name_byte(first) ||
                            is_among(first, SPECIAL_PARAMETERS "$({["));
}

void scan_dollar(Scanner *scanner, Quoting quoting) {
    advance(scanner);
    int symbol = peek(scanner);
    if (skip_byte(scanner, '(')) {
        (skip_byte(scanner, '(') ? scan_arithmetic : scan_substitution)(scanner);
    } else if (skip_byte(scanner, '[')) {
        Stretch expression = scan_group(scanner, "[]", QUOTING_NONE, "");
        restrict_values(scanner, expression, RULE_NUMBER, "in arithmetic");
    } else if (skip_byte(scanner, '{')) {
        if (vm_enter(scanner->vm)) {
            scan_parameter(scanner);
            vm_leave(scanner->vm);
        }
    } else if (skip_byte(scanner, '$')) {
        scan_process_id(scanner, quoting);
    } else if (symbol == VALUE) {
        scan_value_after_dollar(scanner, quoting);
    } else if (is_name_byte(symbol) && !g_ascii_isdigit(symbol)) {
        scan_variable(scanner, quoting);
    }
}

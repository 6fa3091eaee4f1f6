/* What follows a dollar sign, and backticks. */
#include "attempt/shell/flow.h"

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
    restrict_arithmetic(scanner, expression, "in arithmetic");
}

/* Gives the stage that stands for all its commands. */
static Stage *scan_level(Scanner *scanner, Enclosure enclosure) {
    Stage *outer_group = scanner->group;
    Stage *group = new_stage(scanner, scanner->stage);
    group->has_own_reader = true;
    scanner->group = group;
    Level outer = scanner->level;
    scanner->level =
        (Level){.depth = outer.depth + 1, .in_parentheses = enclosure == IN_PARENTHESES};
    scan_commands(scanner, enclosure);
    if (scanner->level.waiting) {
        give_up(scanner, "near a heredoc whose body is outside its command substitution");
    }
    scanner->level = outer;
    scanner->group = outer_group;
    return group;
}

/* After its "(". */
static Stage *scan_substitution(Scanner *scanner) {
    Stage *group = scan_level(scanner, IN_PARENTHESES);
    skip_byte(scanner, ')');
    return group;
}

void scan_process_substitution(Scanner *scanner) {
    size_t index = open_expansion(scanner);
    advance(scanner);
    skip_byte(scanner, '(');
    Stage *group = scan_substitution(scanner);
    Expansion *expansion = close_expansion(scanner, index, &group->output);
    if (expansion) {
        expansion->input = &group->input;
    }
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
    size_t index = open_expansion(scanner);
    Node *output = NULL;
    advance(scanner);
    Cursor start = scanner->cursor;
    bool unescapes = skip_to_backtick(scanner);
    Stretch inside = stretch_from(scanner, start);
    restrict_values(scanner, inside, unescapes ? RULE_BLIND_PLAIN : RULE_PHRASE,
                    "in backticks (unlike one in $( ))");
    if (spend_on(scanner, inside.end.at - start.at)) {
        Cursor limit = scanner->limit;
        scanner->cursor = start;
        scanner->limit = inside.end;
        output = &scan_level(scanner, IN_SCRIPT)->output;
        scanner->cursor = inside.end;
        scanner->limit = limit;
    }
    advance(scanner);
    close_expansion(scanner, index, output);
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

/* What ${name...} gives, where `operation` is all that follows the name and its subscript. */
static Node *parameter_result(Scanner *scanner, Node *variable, Stretch operation) {
    Flow *flow = scanner->flow;
    Text text = stretch_text(scanner, operation);
    if (text.length == 0) {
        return variable;
    }
    if (text_is(text, "@Q")) {
        return new_node(flow, NODE_ESCAPED, (Source){.node = variable});
    }
    if (text_is(text, "@P")) {
        demand_node(flow, variable, DEMAND_PHRASE, &NAME_USE);
    }
    char sign = text_byte(text, text.data[0] == ':');
    bool chooses = is_among(sign, "-=+?");
    Source operand = stretch_source(scanner, operation);
    if (chooses) {
        operand.after = sign;
    }
    if (sign == '=') {
        add_source(flow, variable, operand);
    }
    Node *result = new_node(flow, chooses ? NODE_VERBATIM : NODE_REWORKED,
                            sign == '?' ? (Source){0} : operand);
    link_nodes(flow, result, sign == '+' ? NULL : variable);
    return result;
}

/* parameter: "${" name ["[" subscript "]"] [operator word] "}" */
static Node *scan_parameter(Scanner *scanner) {
    if (is_among(peek(scanner), " \t\n|")) {
        give_up(scanner, "near a ${ that runs a command");
    }
    int prefix = peek(scanner);
    Text name = scan_parameter_name(scanner);
    Node *variable = prefix == '#' ? NULL : parameter_node(scanner, name);
    bool lists_keys = text_starts_with(text_from(scanner->text, scanner->cursor.at), TEXT("[@]"));
    if (prefix == '!' && !lists_keys) {
        demand_node(scanner->flow, variable, DEMAND_PHRASE, &NAME_USE);
        variable = &scanner->flow->any_variable;
    }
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
    Stretch rest = stretch_from(scanner, start);
    if (slices) {
        restrict_arithmetic(scanner, rest, "in ${ }");
    } else {
        restrict_values(scanner, rest, operation == '@' ? RULE_NUMBER : RULE_PLAIN, "in ${ }");
    }
    advance(scanner);
    return parameter_result(scanner, variable, rest);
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

static Node *scan_variable(Scanner *scanner, Quoting quoting) {
    Cursor start = scanner->cursor;
    while (is_name_byte(peek(scanner))) {
        advance(scanner);
    }
    if (peek(scanner) == VALUE) {
        part_from_expansion(scanner, quoting, is_name_byte(leading_byte(scanner, quoting)));
    }
    return parameter_node(scanner, word_text(scanner, (Word){stretch_from(scanner, start)}));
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

/* After a dollar sign that starts an expansion. Gives what it may hold of any value. */
static Node *scan_expansion(Scanner *scanner, Quoting quoting) {
    Node *result = NULL;
    int symbol = peek(scanner);
    if (skip_byte(scanner, '(')) {
        if (skip_byte(scanner, '(')) {
            scan_arithmetic(scanner);
        } else {
            result = &scan_substitution(scanner)->output;
        }
    } else if (skip_byte(scanner, '[')) {
        restrict_arithmetic(scanner, scan_group(scanner, "[]", QUOTING_NONE, ""), "in arithmetic");
    } else if (skip_byte(scanner, '{')) {
        if (vm_enter(scanner->vm)) {
            result = scan_parameter(scanner);
            vm_leave(scanner->vm);
        }
    } else if (skip_byte(scanner, '$')) {
        scan_process_id(scanner, quoting);
    } else if (is_among(symbol, "0123456789@*")) {
        result = parameter_node(
            scanner, text_slice(scanner->text, scanner->cursor.at, scanner->cursor.at + 1));
        if (peek_second(scanner) != '(') { /* or else the sign may also start a pattern */
            advance(scanner);
        }
    } else {
        result = scan_variable(scanner, quoting);
    }
    return result;
}

void scan_dollar(Scanner *scanner, Quoting quoting) {
    int symbol = peek_second(scanner);
    if (is_name_byte(symbol) || is_among(symbol, "([{$@*")) {
        size_t index = open_expansion(scanner);
        advance(scanner);
        close_expansion(scanner, index, scan_expansion(scanner, quoting));
        return;
    }
    advance(scanner);
    if (peek(scanner) == VALUE) {
        scan_value_after_dollar(scanner, quoting);
    }
}

/* Bash's grammar, as far as it decides what a word or a bracket means. */
#include "attempt/shell/flow.h"

/* Reserved words after which a command may start. */
#define COMMAND_OPENERS "! { } if then elif else fi while until do done esac"
#define ARITHMETIC_TESTS "-eq -ne -lt -le -gt -ge"

/* What one list of commands carries from a command to the next. */
typedef struct {
    Enclosure enclosure;
    Stage *group;        /* around the list */
    Stage *piped;        /* whose output the next command reads */
    Scope *function;     /* whose body the next command is */
    bool is_conditional; /* the next command follows && or || */
} Sequence;

/* After >& or <&. Bash expands the word twice when it is not a number. */
static void scan_duplication(Scanner *scanner) {
    skip_blanks(scanner);
    Word target = scan_shell_word(scanner, WORD_ARGUMENT);
    Text text = stretch_text(scanner, target.stretch);
    restrict_values(scanner, target.stretch, RULE_PLAIN, "after >& or <&");
    demand_source(scanner->flow, stretch_source(scanner, target.stretch), DEMAND_PHRASE, &NAME_USE);
    if (text.length > 1 && text.data[0] == '-') {
        give_up(scanner, "near a word that is joined to >&-");
    }
}

static void scan_here_string(Scanner *scanner) {
    skip_blanks(scanner);
    Word word = scan_shell_word(scanner, WORD_ARGUMENT);
    add_source(scanner->flow, &scanner->stage->input, stretch_source(scanner, word.stretch));
    scanner->stage->has_own_input = true;
}

/* redirection: ("<" | ">" | ">>" | ">|" | "<>" | "<<<" | "<&" | ">&" | "<<" | "<<-") word */
static void scan_redirection(Scanner *scanner) {
    bool reads = peek(scanner) == '<';
    advance(scanner);
    if (skip_byte(scanner, '&')) {
        scan_duplication(scanner);
        return;
    }
    if (reads && skip_byte(scanner, '<')) {
        (skip_byte(scanner, '<') ? scan_here_string : scan_heredoc_marker)(scanner);
        return;
    }
    bool appends = peek(scanner) == '>';
    if (is_among(peek(scanner), reads ? ">" : ">|")) {
        advance(scanner);
    }
    skip_blanks(scanner);
    stage_redirect(scanner, scan_shell_word(scanner, WORD_ARGUMENT), reads, appends);
}

static bool is_number(Text text) {
    for (size_t at = 0; at < text.length; at++) {
        if (!is_among(text.data[at], "0123456789")) {
            return false;
        }
    }
    return true;
}

/* Whether `word` is the 2 of 2>file or the {name} of {name}>file. */
static bool names_descriptor(Scanner *scanner, const Command *command, Word word) {
    if (!is_among(peek(scanner), "<>")) {
        return false;
    }
    Text text = word_text(scanner, word);
    if (text_starts_with(text, TEXT("{")) && text_ends_with(text, TEXT("}"))) {
        restrict_variable_name(scanner, word.stretch);
        return true;
    }
    if (word.quoted || !is_number(text)) {
        return false;
    }
    if (has_values(word.stretch) && command->kind != COMMAND_UNNAMED &&
        command->kind != COMMAND_EXEC) {
        refuse(scanner, word.stretch.start.slot,
               "would be read as a file descriptor; put a space before the < or >");
    }
    return true;
}

static void restrict_test_operands(Scanner *scanner, Word before, Word operation, Word after) {
    if (word_is(scanner, operation, ARITHMETIC_TESTS)) {
        const char *place = "in an arithmetic test of [[ ]] (unlike one of [ ])";
        restrict_arithmetic(scanner, before.stretch, place);
        restrict_arithmetic(scanner, after.stretch, place);
    } else if (word_is(scanner, operation, "-v -R")) {
        restrict_variable_name(scanner, after.stretch);
    } else if (word_is(scanner, operation, "=~")) {
        Flow *flow = scanner->flow;
        link_nodes(flow, &variable_named(flow, TEXT("BASH_REMATCH"))->node,
                   new_node(flow, NODE_REWORKED, stretch_source(scanner, before.stretch)));
    }
}

/* condition: "[[" (word | operator)* "]]" */
static void scan_condition(Scanner *scanner) {
    const Word none = {.quoted = true};
    Word before = none;
    Word last = none;
    while (skip_lines(scanner) != END) {
        bool regex = word_is(scanner, last, "=~");
        Word word = none;
        if (at_word(scanner) || (regex && is_among(peek(scanner), "(|"))) {
            word = scan_shell_word(scanner, regex ? WORD_REGEX : WORD_ARGUMENT);
        } else {
            advance(scanner);
        }
        if (word_is(scanner, word, "]]")) {
            return;
        }
        restrict_test_operands(scanner, before, last, word);
        before = last;
        last = word;
    }
}

/* patterns: ["("] word ("|" word)* ")". False at the esac that stands in their place. */
static bool scan_patterns(Scanner *scanner) {
    skip_lines(scanner);
    bool may_end = !skip_byte(scanner, '(');
    do {
        skip_blanks(scanner);
        Word pattern = scan_shell_word(scanner, WORD_ARGUMENT);
        if (word_is(scanner, pattern, "esac")) {
            if (has_values(pattern.stretch)) {
                refuse(scanner, pattern.stretch.start.slot,
                       "would end the case command; put it in quotes");
            } else if (!may_end) {
                give_up(scanner, "near a pattern named esac");
            }
            return false;
        }
        may_end = false;
        skip_blanks(scanner);
    } while (skip_byte(scanner, '|'));
    return skip_byte(scanner, ')');
}

/* case: "case" word "in" (patterns commands ";;")* "esac" */
static void scan_case(Scanner *scanner) {
    skip_blanks(scanner);
    scan_shell_word(scanner, WORD_ARGUMENT);
    skip_lines(scanner);
    bool more = word_is(scanner, scan_shell_word(scanner, WORD_ARGUMENT), "in");
    while (more) {
        more = scan_patterns(scanner) && !scan_commands(scanner, IN_CASE_ITEM);
    }
}

/* After `time`, whose options do not begin the command. */
static void skip_time_options(Scanner *scanner) {
    while (skip_blanks(scanner) == '-' && is_among(peek_second(scanner), "p-")) {
        scan_shell_word(scanner, WORD_ARGUMENT);
    }
}

/* After `for` or `select`, whose stage is the current group. */
static void scan_loop_variable(Scanner *scanner) {
    skip_blanks(scanner);
    Text name = word_text(scanner, scan_shell_word(scanner, WORD_ARGUMENT));
    scanner->group->loop_variable = name;
    if (name.length > 0 && skip_blanks(scanner) != 'i') {
        link_nodes(scanner->flow, parameter_node(scanner, name), &scanner->group->scope->shifted);
    }
}

/* Keeps scanner->group at the compound command that the reserved word `text` opens or leaves. The
 * redirections and the pipe after a closing word belong to the command that it closes. */
static void follow_nesting(Scanner *scanner, const Sequence *list, Command *command, Text text) {
    if (text_is_one_of(text, "{ if while until for select")) {
        scanner->group = command->stage;
        scanner->group->in_loop |= !text_is_one_of(text, "{ if");
        command->stage = NULL;
    } else if (text_is_one_of(text, "} fi done") && scanner->group != list->group &&
               scanner->group->parent) {
        command->stage->has_own_reader = true;
        command->stage = scanner->group;
        scanner->group = scanner->group->parent;
    }
}

/* If `word` is a reserved word, reads what belongs to it, up to where a command may start. */
static bool scan_reserved(Scanner *scanner, Sequence *list, Command *command, Word word) {
    Text text = word.quoted ? TEXT("") : word_text(scanner, word);
    follow_nesting(scanner, list, command, text);
    if (text_is(text, "case")) {
        Stage *outer = scanner->group;
        scanner->group = command->stage;
        scan_case(scanner);
        scanner->group = outer;
    } else if (text_is(text, "[[")) {
        scan_condition(scanner);
    } else if (text_is_one_of(text, "for select")) {
        scan_loop_variable(scanner);
    } else if (text_is(text, "function")) {
        skip_blanks(scanner);
        Text name = word_text(scanner, scan_shell_word(scanner, WORD_ARGUMENT));
        list->function = define_function(scanner->flow, name);
        command->stage = NULL;
    } else if (text_is(text, "time")) {
        skip_time_options(scanner);
    } else if (text_is(text, "coproc")) {
        give_up(scanner, "near coproc");
    } else {
        return text.length > 0 && text_is_one_of(text, COMMAND_OPENERS);
    }
    return true;
}

/* Says whether the word is the esac that ends the enclosure. */
static bool scan_command_word(Scanner *scanner, Sequence *list, Command *command) {
    if (!command->begun && peek(scanner) == '!' && peek_second(scanner) == '(') {
        advance(scanner);
        return false;
    }
    Word word = scan_shell_word(scanner, command_word_kind(command));
    if (!command->begun && scan_reserved(scanner, list, command, word)) {
        return list->enclosure == IN_CASE_ITEM && word_is(scanner, word, "esac");
    }
    if (!names_descriptor(scanner, command, word)) {
        command_add_word(scanner, command, word);
    }
    command->begun = true;
    return false;
}

/* Gives the command a stage, at its first token. */
static void begin_stage(Scanner *scanner, Sequence *list, Command *command) {
    if (!command->stage) {
        Stage *stage = command->stage = new_stage(scanner, scanner->group);
        if (list->piped) {
            link_nodes(scanner->flow, &stage->input, &list->piped->output);
            stage->has_own_input = list->piped->has_own_reader = true;
        }
        if (list->function) {
            stage->scope = list->function;
            stage->is_body = true;
            link_nodes(scanner->flow, &stage->input, &stage->scope->input);
            link_nodes(scanner->flow, &stage->scope->output, &stage->output);
        }
        stage->is_conditional = list->is_conditional;
        list->is_conditional = false;
        list->piped = NULL;
        list->function = NULL;
    }
    scanner->stage = command->stage;
}

/* After a "(": arithmetic, a subshell, or the empty pair of a function's definition. */
static void scan_parentheses(Scanner *scanner, Sequence *list, Command *command) {
    Stage *outer = scanner->group;
    if (!command->begun && skip_byte(scanner, '(')) {
        begin_stage(scanner, list, command);
        scan_arithmetic(scanner);
    } else if (skip_blanks(scanner) == ')') {
        advance(scanner);
        if (command->stage && command->stage->words) {
            list->function = define_function(scanner->flow, command->stage->words->text);
            command->stage->words = NULL;
        }
        command->stage = NULL;
    } else {
        begin_stage(scanner, list, command);
        scanner->group = command->stage;
        scan_commands(scanner, IN_PARENTHESES);
        skip_byte(scanner, ')');
    }
    scanner->group = outer;
    *command = (Command){.stage = command->stage};
}

/* Reads an operator that ends a simple command. Says whether it ends the enclosure too. */
static bool scan_separator(Scanner *scanner, Sequence *list, const Command *command) {
    int symbol = peek(scanner);
    if (symbol == ')' && list->enclosure != IN_SCRIPT) {
        return true;
    }
    if (symbol == '\n') {
        scan_newline(scanner);
        return false;
    }
    advance(scanner);
    list->is_conditional = is_among(symbol, "&|");
    if (symbol == '|' && !skip_byte(scanner, '|')) {
        list->piped = command->stage;
    } else if (symbol == ';' && list->enclosure == IN_CASE_ITEM && is_among(peek(scanner), ";&")) {
        skip_byte(scanner, ';');
        skip_byte(scanner, '&');
        return true;
    }
    return false;
}

static bool scan_tokens(Scanner *scanner, Sequence *list) {
    Command command = {0};
    for (int symbol; (symbol = skip_blanks(scanner)) != END;) {
        if (!command.begun && scanner->level.depth == 0 && !scanner->level.waiting) {
            scanner->settled = scanner->cursor.slot;
        }
        if (at_word(scanner)) {
            begin_stage(scanner, list, &command);
            if (scan_command_word(scanner, list, &command)) {
                return true;
            }
        } else if (is_among(symbol, "<>") || (symbol == '&' && peek_second(scanner) == '>')) {
            begin_stage(scanner, list, &command);
            skip_byte(scanner, '&');
            scan_redirection(scanner);
            command.begun = command.redirected = true;
        } else if (skip_byte(scanner, '(')) {
            scan_parentheses(scanner, list, &command);
        } else if (scan_separator(scanner, list, &command)) {
            break;
        } else {
            command = (Command){0};
        }
    }
    return false;
}

bool scan_commands(Scanner *scanner, Enclosure enclosure) {
    if (!vm_enter(scanner->vm)) {
        return false;
    }
    Stage *outer = scanner->stage;
    Sequence list = {enclosure, scanner->group};
    bool at_esac = scan_tokens(scanner, &list);
    scanner->group = list.group;
    scanner->stage = outer;
    vm_leave(scanner->vm);
    return at_esac;
}

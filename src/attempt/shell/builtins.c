/* Builtins and variables that evaluate text after its quotes are gone: as arithmetic, or as a
 * variable's name, whose subscript is arithmetic and may hold a command substitution.
 */
#include "attempt/shell/flow.h"

static const struct {
    const char *names;
    CommandKind kind;
} COMMANDS[] = {
    {"exec", COMMAND_EXEC},
    {"let", COMMAND_LET},
    {"declare typeset local", COMMAND_DECLARE},
    {"export readonly", COMMAND_EXPORT},
    {"read unset wait", COMMAND_TAKES_NAMES},
    {"printf", COMMAND_PRINTF},
    {"test [", COMMAND_TEST},
    {"shift", COMMAND_SHIFT},
    {"set", COMMAND_SET},
    {"command builtin", COMMAND_WRAPPER},
};

/* Gives all the attributes that the variable has now. */
static unsigned add_attributes(Scanner *scanner, Text name, unsigned added) {
    Variable *variable = variable_named(scanner->flow, name);
    if (added & IS_INTEGER) {
        demand_node(scanner->flow, &variable->node, DEMAND_NUMBER, &ARITHMETIC_USE);
    }
    variable->attributes |= added;
    return variable->attributes;
}

void note_associative(Scanner *scanner, Text array) {
    add_attributes(scanner, array, IS_ASSOCIATIVE);
}

/* `subscript` is the part of the source's stretch that the array evaluates. */
static void restrict_key(Scanner *scanner, Text array, Source subscript) {
    bool keyed = variable_named(scanner->flow, array)->attributes & IS_ASSOCIATIVE;
    restrict_values(scanner, subscript.stretch, keyed ? RULE_PLAIN : RULE_NUMBER,
                    "in an array's subscript");
    if (!keyed) {
        demand_source(scanner->flow, subscript, DEMAND_NUMBER, &ARITHMETIC_USE);
    }
}

void restrict_subscript(Scanner *scanner, Text array, Stretch subscript) {
    restrict_key(scanner, array, stretch_source(scanner, subscript));
}

void restrict_variable_name(Scanner *scanner, Stretch name) {
    restrict_values(scanner, name, RULE_PHRASE, "that names a variable");
    Source source = stretch_source(scanner, name);
    demand_source(scanner->flow, source, DEMAND_PHRASE, &NAME_USE);
    Text text = word_text(scanner, (Word){name});
    if (text_byte(text, leading_name(text).length) == '[' ||
        (has_values(name) && text_has_byte(text, '['))) {
        source.after = '[';
        restrict_key(scanner, leading_name(text), source);
    }
}

/* The part of an argument of `declare` before its first equals sign. */
static Stretch declared_name(const Scanner *scanner, Word word) {
    Text text = stretch_text(scanner, word.stretch);
    size_t subscript = text_find(text, TEXT("["), 0);
    size_t equals = text_find(text, TEXT("="), 0);
    if (equals == TEXT_NOT_FOUND || subscript < equals) {
        return word.stretch;
    }
    Stretch name = {word.stretch.start, {word.stretch.start.at + equals, word.stretch.start.slot}};
    while (name.end.slot < word.stretch.end.slot &&
           scanner->slots[name.end.slot].start <= name.end.at) {
        name.end.slot++;
    }
    return name;
}

static void add_assignment(Scanner *scanner, const Command *command, Word word) {
    Text text = word_text(scanner, word);
    Text name = leading_name(text);
    bool is_array = word.assigns_list || text_starts_with(text_from(text, name.length), TEXT("["));
    unsigned attributes =
        add_attributes(scanner, name, command->attributes | (is_array ? IS_ARRAY : 0));
    note_assignment(scanner, word);
    if (command->attributes & IS_REFERENCE) {
        bool has_target = text_byte(text, name.length) == '=';
        note_reference(scanner->flow, name,
                       has_target ? text_from(text, name.length + 1) : TEXT("$"));
    }
    /* A declaration reads an array's quoted value as a list, and a reference's as a name. */
    bool rereads = command->kind != COMMAND_UNNAMED && !word.assigns_list && attributes != 0;
    if (attributes & IS_INTEGER) {
        restrict_values(scanner, word.stretch, RULE_NUMBER, "assigned to an integer variable");
    } else if (rereads || (attributes & IS_REFERENCE)) {
        restrict_values(scanner, word.stretch, RULE_PHRASE, "declared as an array or a reference");
        demand_source(scanner->flow, stretch_source(scanner, word.stretch), DEMAND_PHRASE,
                      &NAME_USE);
    }
}

static void add_declaration(Scanner *scanner, Command *command, Word word) {
    Text text = word_text(scanner, word);
    if (text_starts_with(text, TEXT("-"))) {
        command->attributes |= (text_has_byte(text, 'i') ? IS_INTEGER : 0) |
                               (text_has_byte(text, 'a') ? IS_ARRAY : 0) |
                               (text_has_byte(text, 'A') ? IS_ASSOCIATIVE : 0) |
                               (text_has_byte(text, 'n') ? IS_REFERENCE : 0);
        return;
    }
    if (command->kind == COMMAND_DECLARE) {
        restrict_variable_name(scanner, declared_name(scanner, word));
    }
    add_assignment(scanner, command, word);
}

static void add_name(Scanner *scanner, Command *command, Word word) {
    Text name = word_text(scanner, word);
    if (command->kind == COMMAND_WRAPPER && text_starts_with(name, TEXT("-"))) {
        return;
    }
    if (text_is(name, "shift")) {
        note_shift(scanner);
    }
    command->kind = COMMAND_OTHER;
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        if (text_is_one_of(name, COMMANDS[i].names)) {
            command->kind = COMMANDS[i].kind;
        }
    }
}

/* The option -v takes a name: anywhere in a test, and before the format of printf. */
static void add_operand(Scanner *scanner, Command *command, Word word) {
    Text text = word_text(scanner, word);
    bool is_printf = command->kind == COMMAND_PRINTF;
    if (command->name_follows || (is_printf && text_starts_with(text, TEXT("-v")))) {
        restrict_variable_name(scanner, word.stretch);
    } else if (is_printf) {
        command->kind = COMMAND_OTHER;
    }
    command->name_follows = text_is(text, "-v");
}

WordKind command_word_kind(const Command *command) {
    if (command->kind == COMMAND_UNNAMED) {
        return command->redirected ? WORD_FIRST_REDIRECTED : WORD_FIRST;
    }
    if (command->kind != COMMAND_DECLARE && command->kind != COMMAND_EXPORT) {
        return WORD_ARGUMENT;
    }
    return command->attributes & IS_ASSOCIATIVE ? WORD_KEYED_DECLARATION : WORD_DECLARATION;
}

void command_add_word(Scanner *scanner, Command *command, Word word) {
    if (command->kind != COMMAND_UNNAMED || !word.assigns) {
        stage_add_word(scanner, word);
    }
    switch (command->kind) {
    case COMMAND_UNNAMED:
    case COMMAND_WRAPPER:
        if (word.assigns) {
            add_assignment(scanner, command, word);
        } else {
            add_name(scanner, command, word);
        }
        break;
    case COMMAND_SHIFT:
    case COMMAND_SET:
        forget_shifts(scanner);
        break;
    case COMMAND_LET:
        restrict_arithmetic(scanner, word.stretch, "in the arithmetic of let");
        break;
    case COMMAND_DECLARE:
    case COMMAND_EXPORT:
        add_declaration(scanner, command, word);
        break;
    case COMMAND_TAKES_NAMES:
        restrict_variable_name(scanner, word.stretch);
        break;
    case COMMAND_PRINTF:
    case COMMAND_TEST:
        add_operand(scanner, command, word);
        break;
    default:
        break;
    }
}

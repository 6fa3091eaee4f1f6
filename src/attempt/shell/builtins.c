/* Builtins and variables that evaluate text after its quotes are gone: as arithmetic, or as a
 * variable's name, whose subscript is arithmetic and may hold a command substitution.
 *
 * Only a value written in such a place is seen. One that gets there through a variable is not. */
#include "attempt/shell/scanner.h"

/* Bash gives these the integer attribute by itself. */
#define INTEGER_VARIABLES "RANDOM SRANDOM SECONDS OPTIND HISTCMD"

enum { IS_INTEGER = 1, IS_ARRAY = 2, IS_ASSOCIATIVE = 4, IS_REFERENCE = 8 };

struct Variable {
    Text name;
    unsigned attributes;
    Variable *next;
};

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
    {"command builtin", COMMAND_WRAPPER},
};

static Text leading_name(Text text) {
    size_t length = 0;
    while (length < text.length && is_name_byte(text.data[length])) {
        length++;
    }
    return text_slice(text, 0, length);
}

static unsigned attributes_of(Scanner *scanner, Text name) {
    unsigned attributes = text_is_one_of(name, INTEGER_VARIABLES) ? IS_INTEGER : 0;
    size_t steps = 1 + name.length / BYTES_PER_STEP;
    for (const Variable *it = scanner->variables; it && vm_spend(scanner->vm, steps);
         it = it->next) {
        if (text_equal(it->name, name)) {
            return it->attributes;
        }
    }
    return attributes;
}

/* Gives all the attributes that the variable has now. */
static unsigned add_attributes(Scanner *scanner, Text name, unsigned added) {
    unsigned old = attributes_of(scanner, name);
    Variable *variable = added & ~old ? vm_alloc(scanner->vm, sizeof *variable) : NULL;
    if (variable) {
        *variable = (Variable){name, old | added, scanner->variables};
        scanner->variables = variable;
    }
    return old | added;
}

void note_associative(Scanner *scanner, Text array) {
    add_attributes(scanner, array, IS_ASSOCIATIVE);
}

void restrict_subscript(Scanner *scanner, Text array, Stretch subscript) {
    if (has_values(subscript)) {
        bool keyed = attributes_of(scanner, array) & IS_ASSOCIATIVE;
        restrict_values(scanner, subscript, keyed ? RULE_PLAIN : RULE_NUMBER,
                        "in an array's subscript");
    }
}

void restrict_variable_name(Scanner *scanner, Stretch name) {
    restrict_values(scanner, name, RULE_PHRASE, "that names a variable");
    Text text = has_values(name) ? word_text(scanner, (Word){name}) : TEXT("");
    if (text_has_byte(text, '[')) {
        restrict_subscript(scanner, leading_name(text), name);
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
    /* A declaration reads an array's quoted value as a list, and a reference's as a name. */
    bool rereads = command->kind != COMMAND_UNNAMED && !word.assigns_list && attributes != 0;
    if (attributes & IS_INTEGER) {
        restrict_values(scanner, word.stretch, RULE_NUMBER, "assigned to an integer variable");
    } else if (rereads || (attributes & IS_REFERENCE)) {
        restrict_values(scanner, word.stretch, RULE_PHRASE, "declared as an array or a reference");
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
    switch (command->kind) {
    case COMMAND_UNNAMED:
    case COMMAND_WRAPPER:
        if (word.assigns) {
            add_assignment(scanner, command, word);
        } else {
            add_name(scanner, command, word);
        }
        break;
    case COMMAND_LET:
        restrict_values(scanner, word.stretch, RULE_NUMBER, "in the arithmetic of let");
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

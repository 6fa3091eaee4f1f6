/* The variables, functions and files of a command, by name. Inner scripts share them with the outer
 * one, since a variable may be exported. */
#include "attempt/shell/flow.h"

/* Bash gives these the integer attribute by itself. */
#define INTEGER_VARIABLES "RANDOM SRANDOM SECONDS OPTIND HISTCMD"
#define EXPANDED_VARIABLES "PS0 PS1 PS2 PS4 BASH_ENV MAILPATH"
#define SCRIPT_VARIABLES "PROMPT_COMMAND GIT_SSH_COMMAND"

static const Use EXPANDED_USE = {"in a variable that bash expands again, such as PS4 or BASH_ENV",
                                 "refer to another variable: v={{ value }}; PS4='$v '"};
static const Use SCRIPT_USE = {"in a variable that holds a script, such as PROMPT_COMMAND",
                               "export it as v, and write \"$v\" in that script, in single quotes"};

/* A node of a trie over the bits of names, so that no choice of names makes a search slow. */
struct Name {
    Text text;
    Name *children[2];
    Variable *variable;
    Scope *function;
    Node file;
};

static Name *intern(Flow *flow, Text text) {
    Name **link = &flow->names;
    for (size_t bit = 0; *link && !text_equal((*link)->text, text); bit++) {
        charge_for_bytes(flow->vm, BYTES_PER_STEP / 4 + text.length);
        link = &(*link)->children[((unsigned char)text_byte(text, bit / 8) >> bit % 8) & 1];
    }
    if (!*link && (*link = vm_calloc(flow->vm, 1, sizeof(Name)))) {
        (*link)->text = text;
    }
    return *link;
}

Text leading_name(Text text) {
    size_t length = 0;
    while (length < text.length && is_name_byte(text.data[length])) {
        length++;
    }
    return text_slice(text, 0, length);
}

/* Makes the demands that bash itself makes of a variable. */
static void note_special_variable(Flow *flow, Text name, Variable *variable) {
    if (text_is_one_of(name, INTEGER_VARIABLES)) {
        variable->attributes = IS_INTEGER;
        demand_node(flow, &variable->node, DEMAND_NUMBER, &ARITHMETIC_USE);
    } else if (text_is_one_of(name, EXPANDED_VARIABLES)) {
        demand_node(flow, &variable->node, DEMAND_PHRASE, &EXPANDED_USE);
    } else if (text_is_one_of(name, SCRIPT_VARIABLES)) {
        demand_node(flow, &variable->node, DEMAND_SCRIPT, &SCRIPT_USE);
    } else if (text_starts_with(name, TEXT("BASH_FUNC_"))) {
        demand_node(flow, &variable->node, DEMAND_FRAGMENT, &SCRIPT_USE);
    }
}

Variable *variable_named(Flow *flow, Text name) {
    Name *entry = intern(flow, name);
    if (entry && !entry->variable && (entry->variable = vm_calloc(flow->vm, 1, sizeof(Variable)))) {
        note_special_variable(flow, name, entry->variable);
        link_nodes(flow, &flow->any_variable, &entry->variable->node);
        link_nodes(flow, &entry->variable->node, &flow->unnamed_variable);
    }
    return entry && entry->variable ? entry->variable : &flow->spare_variable;
}

Node *assigned_node(Flow *flow, Text name) {
    if (text_byte(name, 0) == '$') {
        return &flow->unnamed_variable;
    }
    name = leading_name(name);
    return name.length > 0 ? &variable_named(flow, name)->node : NULL;
}

void note_reference(Flow *flow, Text reference, Text target) {
    Node *alias = &variable_named(flow, reference)->node;
    Node *node = assigned_node(flow, target);
    link_nodes(flow, node, alias);
    link_nodes(flow, alias, node == &flow->unnamed_variable ? &flow->any_variable : node);
}

Node *file_named(Flow *flow, Text path) {
    if (text_starts_with(path, TEXT("./"))) {
        path = text_from(path, 2);
    }
    Name *entry = text_is(path, "/dev/null") ? NULL : intern(flow, path);
    return entry ? &entry->file : NULL;
}

Scope *new_scope(Flow *flow) {
    Scope *scope = vm_calloc(flow->vm, 1, sizeof *scope);
    return scope ? scope : &flow->spare_scope;
}

Scope *define_function(Flow *flow, Text name) {
    Name *entry = intern(flow, name);
    if (entry && !entry->function) {
        entry->function = new_scope(flow);
    }
    return entry ? entry->function : &flow->spare_scope;
}

Scope *find_function(Flow *flow, Text name) {
    const Name *entry = intern(flow, name);
    return entry ? entry->function : NULL;
}

Node *parameter_node(Scanner *scanner, Text name) {
    Scope *scope = scanner->group->scope;
    char first = text_byte(name, 0);
    if (!is_among(first, "0123456789@*")) {
        return &variable_named(scanner->flow, name)->node;
    }
    if (is_among(first, "@*")) {
        return &scope->joined[scope->shifts < NUMBERED_PARAMETERS ? scope->shifts : 0];
    }
    size_t number = first == '0' ? 0 : (size_t)(first - '0') + scope->shifts;
    if (name.length > 1 || number >= NUMBERED_PARAMETERS) {
        return &scope->shifted;
    }
    return &scope->numbered[number];
}

void forget_shifts(Scanner *scanner) {
    Scope *scope = scanner->group->scope;
    if (scope->shifts > 0) {
        scope->shifts = NUMBERED_PARAMETERS;
    }
}

void note_shift(Scanner *scanner) {
    Scope *scope = scanner->group->scope;
    scope->shifts++;
    if (!scanner->group->is_body || scanner->stage->is_conditional) {
        forget_shifts(scanner);
    }
    /* In a loop, it also changes what the commands before it read. */
    for (size_t i = 1; scanner->group->in_loop && i < NUMBERED_PARAMETERS; i++) {
        link_nodes(scanner->flow, &scope->numbered[i], &scope->shifted);
    }
}

bool holds_list(const Argument *argument) {
    Text text = argument->text;
    return text_has(text, "$@") || text_has(text, "${@") || text_has(text, "[@]");
}

/* Whether a word may become any number of arguments, which moves those after it. */
static bool may_split(const Scanner *scanner, const Argument *argument) {
    return holds_list(argument) || leading_expansion(scanner, argument->word.stretch);
}

void pass_arguments(Scanner *scanner, Scope *scope, size_t number, const Argument *first,
                    const Argument *end) {
    Flow *flow = scanner->flow;
    bool moved = false;
    for (const Argument *it = first; it != end; it = it->next) {
        Node *node = new_node(flow, NODE_VERBATIM, words_source(scanner, it, it->next));
        link_nodes(flow, &scope->shifted, node);
        bool was_moved = moved;
        moved |= number > 0 && may_split(scanner, it);
        for (size_t i = number; i < NUMBERED_PARAMETERS && (moved || i == number); i++) {
            link_nodes(flow, &scope->numbered[i], node);
        }
        for (size_t i = number;
             !was_moved && i > 0 && i <= NUMBERED_PARAMETERS && (moved || i == number); i++) {
            add_source(flow, &scope->joined[i - 1], words_source(scanner, it, end));
        }
        number += !moved;
    }
}

void note_assignment(Scanner *scanner, Word word) {
    Text text = word_text(scanner, word);
    Text name = leading_name(text);
    size_t equals = text_find(text, TEXT("="), 0);
    if (equals == TEXT_NOT_FOUND) {
        return;
    }
    Source source = stretch_source(scanner, word.stretch);
    source.after = '=';
    add_source(scanner->flow, assigned_node(scanner->flow, text), source);
    if (name.length == 0) {
        return;
    }
    Variable *variable = variable_named(scanner->flow, name);
    if (word.assigns_list || equals > name.length) {
        variable->node.kind = NODE_REWORKED;
    }
    if (text.data[equals - 1] != '+') {
        Text assigned = text_from(text, equals + 1 + (text_byte(text, equals + 1) == '('));
        size_t space = text_find(assigned, TEXT(" "), 0);
        variable->program = space == TEXT_NOT_FOUND ? assigned : text_slice(assigned, 0, space);
    }
}

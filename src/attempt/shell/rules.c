/* What a value may hold in the places where escaping does not help. */
#include "attempt/shell/flow.h"
#include "attempt/shell/quote.h"

#include <glib.h>

#define NUMBER_MARKS "+-.:"

typedef struct {
    const char *marks; /* allowed beside digits */
    bool letters;
    bool non_ascii;
    bool blind;
    const char *description;
} RuleSpec;

static const RuleSpec RULES[] = {
    /* No letters: arithmetic evaluates the variable that a name refers to. */
    [RULE_NUMBER] = {NUMBER_MARKS, .description = "only digits and " NUMBER_MARKS},
    [RULE_NAME] = {"_", .letters = true, .description = "only letters, digits and _"},
    [RULE_PLAIN] = {PLAIN_MARKS, .letters = true,
                    .description = "only letters, digits and " PLAIN_MARKS},
    [RULE_WORD] = {PLAIN_MARKS, .letters = true, .non_ascii = true,
                   .description = "only letters, digits and " PLAIN_MARKS},
    [RULE_PHRASE] = {PLAIN_MARKS " ", .letters = true, .non_ascii = true,
                     .description = "only letters, digits, spaces and " PLAIN_MARKS},
    [RULE_REMARK] = {PLAIN_MARKS " \t!\"#'()*?[]^{}~", .letters = true, .non_ascii = true,
                     .description = "no line break and none of $`\\;&|<>"},
    [RULE_BLIND_PLAIN] = {PLAIN_MARKS, .letters = true, .blind = true,
                          .description =
                              "only letters, digits and " PLAIN_MARKS ", and at least one"},
    [RULE_BLIND_NUMBER] = {NUMBER_MARKS, .blind = true,
                           .description = "only digits and " NUMBER_MARKS ", and at least one"},
};

static bool obeys(Text text, const RuleSpec *rule) {
    for (size_t at = 0; at < text.length; at++) {
        unsigned char byte = (unsigned char)text.data[at];
        if (!(g_ascii_isdigit(byte) || (rule->letters && g_ascii_isalpha(byte)) ||
              (rule->non_ascii && byte >= 0x80) || is_among(byte, rule->marks))) {
            return false;
        }
    }
    return text.length > 0 || !rule->blind;
}

bool is_plain_word(Text text) {
    return obeys(text, &RULES[RULE_BLIND_PLAIN]);
}

const char *backslashed_bytes(Quoting quoting) {
    switch (quoting) {
    case QUOTING_DOUBLE:
        return "$`\\\"";
    case QUOTING_HEREDOC:
        return "$`\\";
    case QUOTING_ANSI:
        return "\\'";
    default:
        return "";
    }
}

void refuse(Scanner *scanner, size_t slot, const char *reason) {
    if (scanner->slots[slot].is_expansion) {
        demand_node(scanner->flow, scanner->slots[slot].origin, DEMAND_FRAGMENT, scanner->use);
    } else if (!vm_failed(scanner->vm)) {
        vm_fail(scanner->vm, &UnsafeValueError, "the value %s", reason);
        error_add_span(&scanner->vm->error, scanner->slots[slot].piece->span);
    }
}

void restrict_values(Scanner *scanner, Stretch stretch, Rule rule, const char *place) {
    Vm *vm = scanner->vm;
    for (size_t i = stretch.start.slot; i < stretch.end.slot && !vm_failed(vm); i++) {
        const Slot *slot = &scanner->slots[i];
        /* A value in a command substitution is quoted for it, but the command may print it. */
        bool nested = slot->depth > scanner->level.depth && !RULES[rule].blind;
        const RuleSpec *spec = &RULES[nested ? RULE_PHRASE : rule];
        if (slot->is_expansion) {
            demand_node(scanner->flow, slot->origin, spec->blind ? DEMAND_FRAGMENT : DEMAND_PHRASE,
                        scanner->use);
            spend_on(scanner, 0);
        } else if (spend_on(scanner, slot->piece->text.length) &&
                   (slot->guard || !obeys(slot->piece->text, spec))) {
            vm_fail(vm, &UnsafeValueError, "a value %s cannot be escaped, so it may hold %s", place,
                    spec->description);
            error_add_span(&vm->error, slot->piece->span);
        }
    }
}

void restrict_arithmetic(Scanner *scanner, Stretch stretch, const char *place) {
    restrict_values(scanner, stretch, RULE_NUMBER, place);
    demand_source(scanner->flow, stretch_source(scanner, stretch), DEMAND_NUMBER, &ARITHMETIC_USE);
}

void restrict_use(Vm *vm, const Piece *value, Rule rule, const char *place, const char *advice) {
    if (!vm_failed(vm) && spend_on_bytes(vm, value->text.length) &&
        !obeys(value->text, &RULES[rule])) {
        vm_fail(vm, &UnsafeValueError, "a value that ends up %s may hold %s; %s", place,
                RULES[rule].description, advice);
        error_add_span(&vm->error, value->span);
    }
}

/* The text that is left unread may evaluate any variable that it names. */
static void restrict_unread_variables(Scanner *scanner, const char *place) {
    Use *use = vm_alloc(scanner->vm, sizeof *use);
    if (use && !scanner->gave_up) {
        *use = (Use){place, "write that command in another way"};
        demand_names(scanner->flow, text_from(scanner->text, scanner->cursor.at), DEMAND_PHRASE,
                     use);
    }
}

void give_up(Scanner *scanner, const char *place) {
    restrict_unread_variables(scanner, place);
    Stretch rest = {.start.slot = scanner->settled, .end.slot = scanner->slot_count};
    restrict_values(scanner, rest, RULE_BLIND_NUMBER, place);
    scanner->gave_up = true;
}

/* Fuzzes the shell scanner and quoter. No command is run.
 *
 * The parts are the author's text and values by turns, starting with the author's. */
#include "attempt/shell/quote.h"
#include "rig.h"
#include "targets.h"
#include "value/unicode.h"

static Pieces read_pieces(Vm *vm, Text input) {
    Pieces pieces = {vm_calloc(vm, input.length + 1, sizeof(Piece))};
    for (; input.length > 0; pieces.count++) {
        Text text = value_text(next_part(vm, &input));
        pieces.items[pieces.count] = (Piece){text, pieces.count % 2 == 1, {.source = text}};
    }
    return pieces;
}

static bool keeps_authors_text(Text command, const Pieces *pieces) {
    size_t at = 0;
    for (size_t i = 0; i < pieces->count; i += 2) {
        at = text_find(command, pieces->items[i].text, at);
        if (at == TEXT_NOT_FOUND) {
            return false;
        }
        at += pieces->items[i].text.length;
    }
    return true;
}

static const char *quote(Vm *vm, Text input) {
    Pieces pieces = read_pieces(vm, input);
    budget_impose(vm, (Budget){.steps = 200000, .bytes = MIB});
    Value command = shell_quote(vm, &pieces);
    if (vm->depth != 0) {
        return "every vm_enter has its vm_leave";
    }
    if (is_failed(command) != vm_failed(vm)) {
        return "quoting gives either a command or an error";
    }
    if (is_failed(command)) {
        return NULL;
    }
    if (!unicode_is_valid(value_text(command))) {
        return "a command is valid UTF-8";
    }
    return keeps_authors_text(value_text(command), &pieces) ? NULL : "the author's text is kept";
}

const char *fuzz_shell(Text input) {
    if (!unicode_is_valid(input)) {
        return NULL;
    }
    Vm vm;
    vm_init(&vm);
    const char *broken = quote(&vm, input);
    vm_free(&vm);
    return broken;
}

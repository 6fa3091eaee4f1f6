/* Scripts for inner shells. Each is scanned like the command itself, but nothing is escaped for it:
 * a value passes only if it needs no escaping where it stands there. */
#include "attempt/shell/flow.h"

/* Holds the place of an outer expansion's result, whose text is not known. */
static const Piece UNKNOWN_TEXT = {.text = {"$?", 2}, .is_value = true};

static bool is_blank(const Part *part) {
    for (size_t at = 0; at < part->text.length; at++) {
        if (!is_among(part->text.data[at], " \t\n")) {
            return false;
        }
    }
    return !part->value && !part->is_expansion;
}

/* The one part that is not blank, or NULL. */
static const Part *only_part(Content content) {
    const Part *found = NULL;
    for (size_t i = 0; i < content.count; i++) {
        if (!is_blank(&content.items[i])) {
            if (found) {
                return NULL;
            }
            found = &content.items[i];
        }
    }
    return found;
}

static void lay_out_content(Scanner *scanner, Content content) {
    Buffer text = {scanner->vm};
    scanner->slots = vm_calloc(scanner->vm, content.count, sizeof(Slot));
    for (size_t i = 0; scanner->slots && i < content.count; i++) {
        const Part *part = &content.items[i];
        const Piece *piece = part->is_expansion ? &UNKNOWN_TEXT : part->value;
        size_t start = text.length;
        buffer_add(&text, piece ? piece->text : part->text);
        if (piece) {
            scanner->slots[scanner->slot_count++] = (Slot){.piece = piece,
                                                           .start = start,
                                                           .end = text.length,
                                                           .is_expansion = part->is_expansion,
                                                           .origin = part->node};
        }
    }
    scanner->text = buffer_text(&text);
    scanner->limit = (Cursor){text.length, scanner->slot_count};
}

static void restrict_slots(Scanner *scanner, const Use *use) {
    for (size_t i = 0; i < scanner->slot_count; i++) {
        const Slot *slot = &scanner->slots[i];
        bool bare = slot->quoting == QUOTING_WORD;
        if (slot->is_expansion) {
            demand_node(scanner->flow, slot->origin, bare ? DEMAND_WORDS : DEMAND_PHRASE, use);
        } else {
            restrict_use(scanner->vm, slot->piece, bare ? RULE_WORD : RULE_PHRASE, use->place,
                         use->advice);
        }
    }
}

void scan_inner_script(Flow *flow, Content content, const Use *use) {
    const Part *whole = only_part(content);
    if (whole && (whole->is_expansion || (whole->value && !whole->value->is_blend))) {
        demand_node(flow, whole->node, DEMAND_SCRIPT, use);
        return;
    }
    Scanner *scanner = content.count > 0 ? vm_alloc(flow->vm, sizeof *scanner) : NULL;
    if (!scanner) {
        return;
    }
    *scanner = (Scanner){.vm = flow->vm, .line = {flow->vm}, .flow = flow, .use = use};
    lay_out_content(scanner, content);
    scanner->group = scanner->stage = new_stage(scanner, use->stage);
    if (spend_on(scanner, scanner->text.length)) {
        scan_commands(scanner, IN_SCRIPT);
        restrict_slots(scanner, use);
    }
}

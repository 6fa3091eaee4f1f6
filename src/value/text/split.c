/* The methods of str and bytes that cut into parts, or join them. Parts borrow the whole's bytes.
 */
#include "base/scan.h"
#include "value/markup.h"
#include "value/text/text.h"

enum { TICKS_PER_PART = 8 };

/* Reads units from one end of what is left of a text. */
typedef struct {
    Value rest;
    bool from_end;
} Cutter;

/* Removes the leading units that are blank, or those that are not, and gives them. */
static Value cut_run(Cutter *cutter, bool blank) {
    Value rest = cutter->rest;
    size_t edge = cutter->from_end ? rest.length : 0;
    for (size_t at = edge; cutter->from_end ? at > 0 : at < rest.length; edge = at) {
        uint32_t unit = cutter->from_end ? unit_previous(rest, &at) : unit_next(rest, &at);
        if (unit_is(rest, unit, unicode_is_space) != blank) {
            break;
        }
    }
    Value before = text_part(rest, 0, edge);
    Value after = text_part(rest, edge, rest.length);
    cutter->rest = cutter->from_end ? before : after;
    return cutter->from_end ? after : before;
}

/* Removes all up to and with the nearest separator, and gives what led up to it; or absent. */
static Value cut_at(Vm *vm, Cutter *cutter, Text separator) {
    Value rest = cutter->rest;
    size_t at = cutter->from_end ? text_find_last(vm, value_text(rest), separator)
                                 : scan_for(vm, value_text(rest), separator, 0);
    if (at == TEXT_NOT_FOUND) {
        return ABSENT;
    }
    Value before = text_part(rest, 0, at);
    Value after = text_part(rest, at + separator.length, rest.length);
    cutter->rest = cutter->from_end ? before : after;
    return cutter->from_end ? after : before;
}

static bool read_separator(Vm *vm, Value self, Value argument, Text *out) {
    *out = TEXT("");
    return argument_like(vm, self, argument, out) &&
           (out->length || vm_fail(vm, &ValueError, "empty separator"));
}

static void split_on_blanks(Vm *vm, Cutter *cutter, Value parts, uint64_t most) {
    for (cut_run(cutter, true); cutter->rest.length; cut_run(cutter, true)) {
        if (parts.list->length == most) {
            list_append(vm, parts, cutter->rest);
            return;
        }
        if (!list_append(vm, parts, cut_run(cutter, false))) {
            return;
        }
    }
}

static void split_on(Vm *vm, Cutter *cutter, Value parts, uint64_t most, Text separator) {
    while (parts.list->length != most) {
        Value part = cut_at(vm, cutter, separator);
        if (is_absent(part) || !vm_spend_ticks(vm, TICKS_PER_PART) ||
            !list_append(vm, parts, part)) {
            break;
        }
    }
    list_append(vm, parts, cutter->rest);
}

static Value split(Vm *vm, Value self, const Value *args, bool from_end) {
    Cutter cutter = {self, from_end};
    Value parts = list_new(vm);
    int64_t most = -1;
    Text separator;
    if (is_failed(parts) || !argument_int(vm, args[1], &most) ||
        (!is_given(args[0]) && !spend_on_characters(vm, self.length))) {
        return FAILED;
    }
    if (!is_given(args[0])) {
        split_on_blanks(vm, &cutter, parts, (uint64_t)most);
    } else if (read_separator(vm, self, args[0], &separator)) {
        split_on(vm, &cutter, parts, (uint64_t)most, separator);
    }
    reverse_values(parts.list->items, from_end ? parts.list->length : 0);
    return value_if(!vm_failed(vm), parts);
}

static Value method_split(Vm *vm, Value self, const Value *args) {
    return split(vm, self, args, false);
}

static Value method_rsplit(Vm *vm, Value self, const Value *args) {
    return split(vm, self, args, true);
}

static Value partition(Vm *vm, Value self, Value argument, bool from_end) {
    Text separator;
    if (!read_separator(vm, self, argument, &separator)) {
        return FAILED;
    }
    Cutter cutter = {self, from_end};
    Value cut = cut_at(vm, &cutter, separator);
    Value empty = text_like(self, TEXT(""));
    bool found = !is_absent(cut);
    /* Python hands back the very separator, whatever its class. */
    Value middle = self.markup ? markup_of(vm, argument) : argument;
    Value parts[] = {found ? cut : self, found ? middle : empty, found ? cutter.rest : empty};
    reverse_values(parts, from_end ? COUNT_OF(parts) : 0);
    return vm_failed(vm) ? FAILED : tuple_of(vm, parts, COUNT_OF(parts));
}

static Value method_partition(Vm *vm, Value self, const Value *args) {
    return partition(vm, self, args[0], false);
}

static Value method_rpartition(Vm *vm, Value self, const Value *args) {
    return partition(vm, self, args[0], true);
}

static Value method_splitlines(Vm *vm, Value self, const Value *args) {
    int keeps_ends = 0;
    if (!argument_c_int(vm, args[0], &keeps_ends) || !spend_on_characters(vm, self.length)) {
        return FAILED;
    }
    Value lines = list_new(vm);
    for (size_t start = 0, at = 0; at < self.length && !vm_failed(vm);) {
        size_t end = at;
        uint32_t unit = unit_next(self, &at);
        bool breaks =
            self.kind == VALUE_STR ? unicode_is_line_break(unit) : unit == '\n' || unit == '\r';
        at += unit == '\r' && at < self.length && self.bytes[at] == '\n';
        if (breaks || at == self.length) {
            list_append(vm, lines, text_part(self, start, breaks && !keeps_ends ? end : at));
            start = at;
        }
    }
    return value_if(!vm_failed(vm), lines);
}

static bool strips(Vm *vm, Value self, Value characters, size_t start, size_t end) {
    if (!is_given(characters)) {
        return unit_is(self, unit_next(self, &start), unicode_is_space);
    }
    return spend_on_bytes(vm, characters.length) &&
           text_find(value_text(characters), text_slice(value_text(self), start, end), 0) !=
               TEXT_NOT_FOUND;
}

static Value strip(Vm *vm, Value self, Value characters, bool at_start, bool at_end) {
    if (is_given(characters) && !argument_like(vm, self, characters, &(Text){0})) {
        return FAILED;
    }
    characters = value_base(vm, characters);
    size_t start = 0;
    size_t end = self.length;
    for (size_t next = start; at_start && start < end; start = next) {
        unit_next(self, &next);
        if (!strips(vm, self, characters, start, next)) {
            break;
        }
    }
    for (size_t previous = end; at_end && start < end; end = previous) {
        unit_previous(self, &previous);
        if (!strips(vm, self, characters, previous, end)) {
            break;
        }
    }
    vm_spend(vm, self.length - (end - start));
    return value_if(!vm_failed(vm), text_part(self, start, end));
}

static Value method_strip(Vm *vm, Value self, const Value *args) {
    return strip(vm, self, args[0], true, true);
}

static Value method_lstrip(Vm *vm, Value self, const Value *args) {
    return strip(vm, self, args[0], true, false);
}

static Value method_rstrip(Vm *vm, Value self, const Value *args) {
    return strip(vm, self, args[0], false, true);
}

Value str_join(Vm *vm, Value separator, Value iterable) {
    Value parts = iterable.kind == VALUE_LIST ? iterable : tuple_from(vm, iterable);
    if (is_failed(separator) || is_failed(parts) || !vm_spend(vm, parts.list->length)) {
        return FAILED;
    }
    Buffer out = {vm};
    for (size_t at = 0; at < parts.list->length && !out.failed; at++) {
        Value part = value_base(vm, escaped_for(vm, separator, parts.list->items[at]));
        if (part.kind != separator.kind) {
            return raise_error_with(vm, &TypeError, wrong_types(separator, part),
                                    "sequence item %zu: expected %s instance, %s found", at,
                                    value_type_name(separator), value_type_name(part));
        }
        buffer_add(&out, at ? value_text(separator) : TEXT(""));
        buffer_share(&out, value_text(part));
    }
    return buffer_like(separator, &out);
}

static Value method_join(Vm *vm, Value self, const Value *args) {
    return str_join(vm, self, args[0]);
}

static const Builtin METHODS[] = {
    {"join", "iterable, /", method_join},         {"lstrip", "chars?, /", method_lstrip},
    {"partition", "sep, /", method_partition},    {"rpartition", "sep, /", method_rpartition},
    {"rsplit", "sep?, maxsplit?", method_rsplit}, {"rstrip", "chars?, /", method_rstrip},
    {"split", "sep?, maxsplit?", method_split},   {"splitlines", "keepends?", method_splitlines},
    {"strip", "chars?, /", method_strip},         {NULL},
};

const Class TEXT_SPLITTING = {"text", .base = &TEXT_SEARCHING, .methods = METHODS};

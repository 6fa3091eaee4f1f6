/* The methods of str and bytes that look for a substring. UTF-8 lets them all compare bytes. */
#include "base/scan.h"
#include "value/text/text.h"

size_t text_find_last(Vm *vm, Text text, Text needle) {
    if (!needle.length || needle.length > text.length) {
        return needle.length ? TEXT_NOT_FOUND : text.length;
    }
    for (size_t limit = text.length - needle.length + 1; limit && !vm_failed(vm);) {
        const char *start = memrchr(text.data, needle.data[0], limit);
        size_t at = start ? (size_t)(start - text.data) : 0;
        vm_spend(vm, 1 + (limit - at + needle.length) / BYTES_PER_STEP);
        if (start && memcmp(start, needle.data, needle.length) == 0) {
            return at;
        }
        limit = at;
    }
    return TEXT_NOT_FOUND;
}

static size_t find_first(Vm *vm, Text text, Text needle) {
    return scan_for(vm, text, needle, 0);
}

/* The part of `self` that the arguments `start` and `end` select. */
typedef struct {
    Text text;
    size_t first; /* the index of its first unit */
    bool exists;  /* not even an empty string is found past the end */
} Window;

static bool read_window(Vm *vm, Value self, const Value *args, Window *out) {
    int64_t start = 0;
    int64_t end = INT64_MAX;
    *out = (Window){value_text(self), 0, true};
    if (is_absent(args[0]) || !argument_bound(vm, args[0], &start) ||
        !argument_bound(vm, args[1], &end)) {
        return !vm_failed(vm);
    }
    size_t count = text_count(vm, self);
    size_t last = clamp_position(end, count);
    out->first = clamp_position(start, count);
    out->exists = start <= (int64_t)count && out->first <= last;
    if (out->exists) {
        size_t offset = text_offset(vm, self, out->first);
        out->text = text_slice(out->text, offset, text_offset(vm, self, last));
    }
    return true;
}

/* A bytes can also be searched for one byte, given as an int. */
static bool read_needle(Vm *vm, Value self, Value argument, Text *out) {
    *out = TEXT("");
    if (self.kind == VALUE_STR || !is_integer(argument)) {
        return argument_like(vm, self, argument, out);
    }
    char *byte = vm_alloc(vm, 1);
    *out = (Text){byte, 1};
    return byte && argument_byte(vm, argument, byte);
}

static size_t units_in(Vm *vm, Value self, Text text) {
    return self.kind == VALUE_BYTES ? text.length : scan_characters(vm, text);
}

static Value find(Vm *vm, Value self, const Value *args, bool from_end) {
    Text needle;
    Window window;
    if (!read_window(vm, self, args + 1, &window) || !read_needle(vm, self, args[0], &needle)) {
        return FAILED;
    }
    size_t at = window.exists ? (from_end ? text_find_last : find_first)(vm, window.text, needle)
                              : TEXT_NOT_FOUND;
    if (at == TEXT_NOT_FOUND) {
        return value_if(!vm_failed(vm), int_value(-1));
    }
    size_t index = window.first + units_in(vm, self, text_slice(window.text, 0, at));
    return value_if(!vm_failed(vm), int_value((int64_t)index));
}

static Value method_find(Vm *vm, Value self, const Value *args) {
    return find(vm, self, args, false);
}

static Value method_rfind(Vm *vm, Value self, const Value *args) {
    return find(vm, self, args, true);
}

static Value must_be_found(Vm *vm, Value index) {
    return index.integer < 0 ? raise_error(vm, &ValueError, "substring not found") : index;
}

static Value method_index(Vm *vm, Value self, const Value *args) {
    return must_be_found(vm, find(vm, self, args, false));
}

static Value method_rindex(Vm *vm, Value self, const Value *args) {
    return must_be_found(vm, find(vm, self, args, true));
}

static Value method_count(Vm *vm, Value self, const Value *args) {
    Text needle;
    Window window;
    if (!read_window(vm, self, args + 1, &window) || !read_needle(vm, self, args[0], &needle)) {
        return FAILED;
    }
    if (!window.exists || !needle.length) {
        size_t places = window.exists ? units_in(vm, self, window.text) + 1 : 0;
        return value_if(!vm_failed(vm), int_value((int64_t)places));
    }
    int64_t count = 0;
    for (size_t at = 0; (at = scan_for(vm, window.text, needle, at)) != TEXT_NOT_FOUND; count++) {
        at += needle.length;
    }
    return value_if(!vm_failed(vm) && vm_spend(vm, (uint64_t)count), int_value(count));
}

static Answer text_contains(Vm *vm, Value self, Value item) {
    if (self.kind == VALUE_STR && value_base(vm, item).kind != VALUE_STR) {
        raise_for_type(vm, "'in <string>' requires string as left operand, not %s", item);
    }
    Text needle;
    bool found = read_needle(vm, self, item, &needle) &&
                 find_first(vm, value_text(self), needle) != TEXT_NOT_FOUND;
    return vm_failed(vm) ? ANSWER_FAILED : answer_of(found);
}

static Value has_affix(Vm *vm, Value self, const Value *args, bool (*matches)(Text, Text)) {
    Window window;
    Value choices = value_base(vm, args[0]);
    bool is_tuple = choices.kind == VALUE_TUPLE;
    size_t count = is_tuple ? choices.list->length : 1;
    if (!read_window(vm, self, args + 1, &window)) {
        return FAILED;
    }
    for (size_t at = 0; at < count; at++) {
        Text affix = TEXT("");
        if (!argument_like(vm, self, is_tuple ? choices.list->items[at] : choices, &affix) ||
            !vm_spend(vm, 1) || !spend_on_bytes(vm, affix.length)) {
            return FAILED;
        }
        if (window.exists && matches(window.text, affix)) {
            return bool_value(true);
        }
    }
    return bool_value(false);
}

static Value method_startswith(Vm *vm, Value self, const Value *args) {
    return has_affix(vm, self, args, text_starts_with);
}

static Value method_endswith(Vm *vm, Value self, const Value *args) {
    return has_affix(vm, self, args, text_ends_with);
}

static Value method_removeprefix(Vm *vm, Value self, const Value *args) {
    Text prefix = TEXT("");
    if (!argument_like(vm, self, args[0], &prefix) || !spend_on_bytes(vm, prefix.length)) {
        return FAILED;
    }
    return text_starts_with(value_text(self), prefix) ? text_part(self, prefix.length, self.length)
                                                      : self;
}

static Value method_removesuffix(Vm *vm, Value self, const Value *args) {
    Text suffix = TEXT("");
    if (!argument_like(vm, self, args[0], &suffix) || !spend_on_bytes(vm, suffix.length)) {
        return FAILED;
    }
    return text_ends_with(value_text(self), suffix)
               ? text_part(self, 0, self.length - suffix.length)
               : self;
}

static Value method_replace(Vm *vm, Value self, const Value *args) {
    Text old = TEXT("");
    Text new = TEXT("");
    int64_t most = -1;
    if (!argument_like(vm, self, escaped_for(vm, self, args[1]), &new) ||
        !argument_like(vm, self, args[0], &old) || !argument_int(vm, args[2], &most)) {
        return FAILED;
    }
    Text text = value_text(self);
    Buffer out = {vm};
    size_t copied = 0;
    int64_t count = 0;
    for (size_t at = 0;
         count != most && !out.failed && (at = scan_for(vm, text, old, at)) != TEXT_NOT_FOUND;) {
        if (!count) {
            buffer_expect(&out, text.length + new.length - old.length);
        }
        buffer_add(&out, text_slice(text, copied, at));
        buffer_add(&out, new);
        copied = at += old.length;
        count++;
        if (at == text.length) {
            break;
        }
        if (!old.length) { /* it is found between any two units */
            unit_next(self, &at);
        }
    }
    if (!count) {
        return value_if(!vm_failed(vm), self);
    }
    buffer_add(&out, text_from(text, copied));
    vm_spend(vm, (uint64_t)count);
    return buffer_like(self, &out);
}

static const Builtin METHODS[] = {
    {"count", "sub, start?, end?, /", method_count},
    {"endswith", "suffix, start?, end?, /", method_endswith},
    {"find", "sub, start?, end?, /", method_find},
    {"index", "sub, start?, end?, /", method_index},
    {"removeprefix", "prefix, /", method_removeprefix},
    {"removesuffix", "suffix, /", method_removesuffix},
    {"replace", "old, new, count?, /", method_replace},
    {"rfind", "sub, start?, end?, /", method_rfind},
    {"rindex", "sub, start?, end?, /", method_rindex},
    {"startswith", "prefix, start?, end?, /", method_startswith},
    {NULL},
};

const Class TEXT_SEARCHING = {"text", .base = &TEXT_CASING, .methods = METHODS,
                              .contains = text_contains};

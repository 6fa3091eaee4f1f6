/* repr() of the built-in types. Nested containers write to one buffer, and one that is met inside
 * itself prints as Python's "[...]". */
#include "value/text/text.h"

static char choose_quote(Text text) {
    bool has_single = text_has_byte(text, '\'');
    return has_single && !text_has_byte(text, '"') ? '"' : '\'';
}

static void add_quoted(Buffer *out, Value value) {
    Text text = value_text(value);
    char quote = choose_quote(text);
    size_t written = 0;
    buffer_add_byte(out, quote);
    for (size_t at = 0; at < text.length && !out->failed;) {
        size_t start = at;
        uint32_t unit = unit_next(value, &at);
        if (unit == '\\' || unit == (uint32_t)quote ||
            !unit_is(value, unit, unicode_is_printable)) {
            buffer_add(out, text_slice(text, written, start));
            buffer_add_escape(out, unit);
            written = at;
        }
    }
    buffer_add(out, text_from(text, written));
    buffer_add_byte(out, quote);
}

static void add_text(Buffer *out, Value value) {
    spend_on_bytes(out->vm, value.length);
    buffer_add_string(out, value.kind == VALUE_BYTES ? "b" : value.markup ? "Markup(" : "");
    add_quoted(out, value);
    buffer_add_string(out, value.markup ? ")" : "");
}

static void add_items(Buffer *out, Value value) {
    const List *list = value.list;
    for (size_t at = 0; at < list->length && vm_spend(out->vm, 1) && !vm_failed(out->vm); at++) {
        buffer_add(out, at ? TEXT(", ") : TEXT(""));
        buffer_add_repr(out, list->items[at]);
    }
    if (value.kind == VALUE_TUPLE && list->length == 1) {
        buffer_add_byte(out, ',');
    }
}

static void add_entries(Buffer *out, Value value) {
    const Dict *dict = value.dict;
    for (size_t at = 0; at < dict->length && vm_spend(out->vm, 1) && !vm_failed(out->vm); at++) {
        DictEntry entry = dict->entries[at];
        buffer_add(out, at ? TEXT(", ") : TEXT(""));
        buffer_add_repr(out, entry.key);
        buffer_add(out, TEXT(": "));
        buffer_add_repr(out, entry.value);
    }
}

static void add_container(Buffer *out, Value value, const char *brackets, Visits *visits) {
    buffer_add_byte(out, brackets[0]);
    if (visits->repr) {
        buffer_add(out, TEXT("..."));
    } else if (vm_enter(out->vm)) {
        visits->repr = true;
        (value.kind == VALUE_DICT ? add_entries : add_items)(out, value);
        visits->repr = false;
        vm_leave(out->vm);
    }
    buffer_add_byte(out, brackets[1]);
}

static bool add_result(Buffer *out, Value str) {
    out->failed |= is_failed(str);
    return !out->failed && buffer_add(out, value_text(str));
}

bool buffer_add_repr(Buffer *out, Value value) {
    switch (value.kind) {
    case VALUE_INT:
    case VALUE_BIGINT:
        return buffer_add_integer(out, value, DECIMAL);
    case VALUE_FLOAT:
        return buffer_add_float(out, value.real);
    case VALUE_STR:
    case VALUE_BYTES:
        add_text(out, value);
        break;
    case VALUE_LIST:
    case VALUE_TUPLE:
        add_container(out, value, value.kind == VALUE_LIST ? "[]" : "()", &value.list->visits);
        break;
    case VALUE_DICT:
        add_container(out, value, "{}", &value.dict->visits);
        break;
    default:
        return add_result(out, value_repr(out->vm, value));
    }
    out->failed |= vm_failed(out->vm);
    return !out->failed;
}

bool buffer_add_str(Buffer *out, Value value) {
    if (value.kind == VALUE_STR) {
        return buffer_share(out, value_text(value));
    }
    if (value.kind == VALUE_OBJECT) {
        return add_result(out, value_str(out->vm, value));
    }
    return buffer_add_repr(out, value);
}

Value builtin_repr(Vm *vm, Value self) {
    Buffer out = {vm};
    buffer_add_repr(&out, self);
    return buffer_value(&out);
}

const char *value_describe(Vm *vm, Value value) {
    if (vm_failed(vm)) {
        return "";
    }
    /* A message must not change which error is raised, so a repr that fails is dropped. */
    Value repr = value_repr(vm, value);
    const char *string = is_failed(repr) ? NULL : vm_string(vm, value_text(repr));
    if (!string && !error_is(&vm->error, &LimitError)) {
        vm_take_error(vm);
    }
    return string ? string : value_type_name(value);
}

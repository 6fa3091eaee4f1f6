/* json.dumps. */
#include <math.h>

#include "value/json.h"
#include "value/syntax/json.h"
#include "value/unicode.h"

typedef struct {
    Buffer *out;
    const JsonOptions *options;
    Value indent; /* a str, or absent for one line */
    Text item_separator;
    Text key_separator;
    size_t level;
} Writer;

static void add_escape(Buffer *out, uint32_t character) {
    const char *simple =
        character && character <= '\\' ? strchr(JSON_ESCAPED_BYTES, (int)character) : NULL;
    if (simple) {
        buffer_add(out,
                   (Text){(char[]){'\\', JSON_ESCAPE_LETTERS[simple - JSON_ESCAPED_BYTES]}, 2});
    } else if (character < FIRST_SUPPLEMENTARY) {
        buffer_printf(out, "\\u%04x", character);
    } else {
        add_escape(out, HIGH_SURROGATE | (character - FIRST_SUPPLEMENTARY) >> SURROGATE_BITS);
        add_escape(out, LOW_SURROGATE | (character & SURROGATE_MASK));
    }
}

bool json_write_text(Buffer *out, Text text, bool keep_unicode) {
    uint8_t last_plain = keep_unicode ? UINT8_MAX : '~';
    size_t written = 0;
    buffer_add_byte(out, '"');
    for (size_t at = 0; at < text.length;) {
        uint8_t byte = (uint8_t)text.data[at];
        if (byte >= ' ' && byte <= last_plain && byte != '"' && byte != '\\') {
            at++;
            continue;
        }
        buffer_add(out, text_slice(text, written, at));
        add_escape(out, unicode_next(text, &at));
        written = out->failed ? (at = text.length) : at;
    }
    buffer_add(out, text.length ? text_from(text, written) : text);
    return buffer_add_byte(out, '"');
}

static void add_float(const Writer *self, double real) {
    if (isfinite(real)) {
        buffer_add_float(self->out, real);
    } else if (self->options->refuse_nan) {
        vm_fail(self->out->vm, &ValueError, "Out of range float values are not JSON compliant");
    } else {
        buffer_add_string(self->out, isnan(real) ? "NaN" : real > 0 ? "Infinity" : "-Infinity");
    }
}

/* None, a bool or a number. */
static void add_scalar(const Writer *self, Value value) {
    if (value.kind == VALUE_FLOAT) {
        add_float(self, value.real);
    } else if (is_none(value) || value.kind == VALUE_BOOL) {
        buffer_add_string(self->out, is_none(value) ? "null" : value.integer ? "true" : "false");
    } else {
        buffer_add_integer(self->out, value, DECIMAL);
    }
}

static void start_line(const Writer *self) {
    if (!is_absent(self->indent)) {
        buffer_add_byte(self->out, '\n');
        buffer_add_repeated(self->out, value_text(self->indent), self->level);
    }
}

static void start_item(const Writer *self, bool is_first) {
    if (!is_first) {
        buffer_add(self->out, self->item_separator);
        start_line(self);
    }
}

static void add_value(Writer *self, Value value);

static void add_items(Writer *self, const List *list) {
    for (size_t at = 0; at < list->length && !vm_failed(self->out->vm); at++) {
        start_item(self, at == 0);
        add_value(self, list->items[at]);
    }
}

/* Says whether the member was written. */
static bool add_member(Writer *self, Value key, Value value, bool is_first) {
    key = value_base(self->out->vm, key);
    if (key.kind != VALUE_STR && !is_number(key) && !is_none(key)) {
        if (!self->options->skip_keys) {
            raise_for_type(self->out->vm, "keys must be str, int, float, bool or None, not %s",
                           key);
        }
        return false;
    }
    start_item(self, is_first);
    if (key.kind == VALUE_STR) {
        json_write_text(self->out, value_text(key), self->options->keep_unicode);
    } else {
        buffer_add_byte(self->out, '"');
        add_scalar(self, key);
        buffer_add_byte(self->out, '"');
    }
    buffer_add(self->out, self->key_separator);
    add_value(self, value);
    return true;
}

static void add_sorted_members(Writer *self, Value dict) {
    Vm *vm = self->out->vm;
    Value keys = list_from(vm, dict);
    Value items = list_from(vm, value_invoke(vm, dict, "items", NULL, 0));
    bool any = false;
    list_sort(vm, items, keys, false);
    for (size_t at = 0; !vm_failed(vm) && at < items.list->length; at++) {
        const Value *pair = items.list->items[at].list->items;
        any |= add_member(self, pair[0], pair[1], !any);
    }
}

static void add_members(Writer *self, const Dict *dict) {
    bool any = false;
    for (size_t at = 0;
         at < dict->length && !vm_failed(self->out->vm) && vm_spend(self->out->vm, 1); at++) {
        any |= add_member(self, dict->entries[at].key, dict->entries[at].value, !any);
    }
}

static void add_contents(Writer *self, Value container) {
    self->level++;
    start_line(self);
    if (container.kind != VALUE_DICT) {
        add_items(self, container.list);
    } else if (self->options->sort_keys) {
        add_sorted_members(self, container);
    } else {
        add_members(self, container.dict);
    }
    self->level--;
    start_line(self);
}

static void add_container(Writer *self, Value container) {
    bool is_dict = container.kind == VALUE_DICT;
    Visits *visits = is_dict ? &container.dict->visits : &container.list->visits;
    buffer_add_byte(self->out, is_dict ? '{' : '[');
    if (visits->json) {
        vm_fail(self->out->vm, &ValueError, "Circular reference detected");
    } else if (is_dict ? container.dict->length : container.list->length) {
        visits->json = !self->options->ignore_cycles;
        add_contents(self, container);
        visits->json = false;
    }
    buffer_add_byte(self->out, is_dict ? '}' : ']');
}

static Value stand_in_for(const Writer *self, Value value) {
    Vm *vm = self->out->vm;
    if (!self->options->fallback) {
        return raise_for_type(vm, "Object of type %s is not JSON serializable", value);
    }
    Value stand_in = self->options->fallback(vm, value, self->options->context);
    return value_is(stand_in, value) && !self->options->ignore_cycles
               ? raise_error(vm, &ValueError, "Circular reference detected")
               : stand_in;
}

static void add_value(Writer *self, Value value) {
    Vm *vm = self->out->vm;
    Value base = value_base(vm, value);
    if (is_failed(base) || !vm_spend(vm, 1)) {
        return;
    }
    if (base.kind == VALUE_STR) {
        json_write_text(self->out, value_text(base), self->options->keep_unicode);
    } else if (is_none(base) || is_number(base)) {
        add_scalar(self, base);
    } else if (vm_enter(vm)) {
        if (base.kind == VALUE_LIST || base.kind == VALUE_TUPLE || base.kind == VALUE_DICT) {
            add_container(self, base);
        } else {
            add_value(self, stand_in_for(self, value));
        }
        vm_leave(vm);
    }
}

bool json_write(Buffer *out, Value value, const JsonOptions *options) {
    static const JsonOptions DEFAULTS;
    options = options ? options : &DEFAULTS;
    bool indents = is_given(options->indent);
    Writer self = {
        out,
        options,
        indents ? options->indent : ABSENT,
        text_of(options->item_separator ? options->item_separator
                : indents               ? ","
                                        : ", "),
        text_of(options->key_separator ? options->key_separator : ": "),
    };
    /* Python writes a lone string without looking at the indent. */
    if (indents && self.indent.kind != VALUE_STR && value.kind != VALUE_STR) {
        self.indent = value_binary(out->vm, OP_MUL, STR(" "), self.indent);
    }
    if (!vm_failed(out->vm)) {
        add_value(&self, value);
    }
    out->failed |= vm_failed(out->vm);
    return !out->failed;
}

Value json_encode(Vm *vm, Value value, const JsonOptions *options) {
    Buffer out = {vm};
    json_write(&out, value, options);
    return buffer_value(&out);
}

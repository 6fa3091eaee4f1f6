/* Filters that make a value safe for somewhere else: HTML, XML attributes, JSON and URLs. */
#include "jinja/filters/tables.h"
#include "jinja/filters/traits.h"
#include "jinja/undefined.h"
#include "value/iterator.h"
#include "value/json.h"
#include "value/markup.h"
#include "value/ops.h"
#include "value/str.h"

static Value filter_safe(Vm *vm, Value self, const Value *args) {
    return markup_of(vm, args[0]);
}

static Value filter_escape(Vm *vm, Value self, const Value *args) {
    return markup_escape(vm, args[0]);
}

static Value filter_forceescape(Vm *vm, Value self, const Value *args) {
    return markup_escape(vm, value_str(vm, markup_of(vm, args[0])));
}

static Value filter_striptags(Vm *vm, Value self, const Value *args) {
    return markup_strip_tags(vm, args[0]);
}

/* The result can stand in a <script> element or a single-quoted attribute. */
static Value filter_tojson(Vm *vm, Value self, const Value *args) {
    Value json = json_encode(vm, args[0], &(JsonOptions){.indent = args[1], .sort_keys = true});
    if (is_failed(json)) {
        return FAILED;
    }
    Text text = value_text(json);
    Buffer out = {vm};
    size_t copied = 0;
    for (size_t i = 0; i < text.length; i++) {
        char byte = text.data[i];
        if (byte == '<' || byte == '>' || byte == '&' || byte == '\'') {
            buffer_add(&out, text_slice(text, copied, i));
            buffer_printf(&out, "\\u%04x", (unsigned)byte);
            copied = i + 1;
        }
    }
    buffer_add(&out, text_from(text, copied));
    return markup_of(vm, buffer_value(&out));
}

static bool check_attribute_name(Vm *vm, Value name) {
    Text text = {0};
    if (!argument_text(vm, name, &text)) {
        return false;
    }
    for (size_t i = 0; i < text.length; i++) {
        if (is_among(text.data[i], " \t\n\v\f\r/>=")) {
            return vm_fail(vm, &ValueError, "Invalid character in attribute name: %s",
                           value_describe(vm, name));
        }
    }
    return true;
}

/* Adds ` name="value"`, unless the value is None or undefined. */
static void add_attribute(Buffer *out, Value name, Value value) {
    if (is_none(value) || is_undefined(value) || !check_attribute_name(out->vm, name)) {
        return;
    }
    buffer_add_byte(out, ' ');
    buffer_add_str(out, markup_escape(out->vm, name));
    buffer_add_string(out, "=\"");
    buffer_add_str(out, markup_escape(out->vm, value));
    buffer_add_byte(out, '"');
}

static Value filter_xmlattr(Vm *vm, Value self, const Value *args) {
    Value items = value_iterate(vm, value_invoke(vm, args[0], "items", NULL, 0));
    Buffer out = {vm};
    for (Value item, pair[2];
         !vm_failed(vm) && iterator_take(vm, items, &item) && value_unpack(vm, item, pair, 2);) {
        add_attribute(&out, pair[0], pair[1]);
    }
    bool leading_space = true;
    if (vm_failed(vm) || !argument_truth(vm, args[1], &leading_space)) {
        return FAILED;
    }
    Value result = str_value(text_from(buffer_text(&out), !leading_space && out.length > 0));
    return evaluation_of(self)->autoescape ? markup_of(vm, result) : result;
}

static void add_url_quoted(Buffer *out, Value value, const char *safe) {
    Value plain = value_unwrap(out->vm, value);
    if (plain.kind != VALUE_STR && plain.kind != VALUE_BYTES) {
        plain = value_str(out->vm, value);
    }
    buffer_add_url_quoted(out, value_text(plain), safe);
}

static void add_query(Buffer *out, Value pairs) {
    Vm *vm = out->vm;
    Value items = value_iterate(vm, pairs);
    for (Value item, pair[2];
         !vm_failed(vm) && iterator_take(vm, items, &item) && value_unpack(vm, item, pair, 2);) {
        buffer_add_string(out, out->length > 0 ? "&" : "");
        add_url_quoted(out, pair[0], " ");
        buffer_add_byte(out, '=');
        add_url_quoted(out, pair[1], " ");
    }
}

static Value filter_urlencode(Vm *vm, Value self, const Value *args) {
    Value value = args[0];
    Buffer out = {vm};
    if (is_string(vm, value) || !has_iter(vm, value)) {
        add_url_quoted(&out, value, "/");
    } else if (value_unwrap(vm, value).kind == VALUE_DICT) {
        add_query(&out, value_invoke(vm, value, "items", NULL, 0));
    } else {
        add_query(&out, value);
    }
    return buffer_value(&out);
}

const Builtin ESCAPING_FILTERS[] = {
    {"tojson", "value, indent?", filter_tojson},
    {"safe", "value", filter_safe},
    {"escape", "s, /", filter_escape},
    {"e", "s, /", filter_escape},
    {"forceescape", "value", filter_forceescape},
    {"striptags", "value", filter_striptags},
    {"urlencode", "value", filter_urlencode},
    {"xmlattr", "d, autospace?", filter_xmlattr},
    {NULL},
};

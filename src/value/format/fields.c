/* str.format: replacement fields such as "{0.name[key]!r:>{width}}".
 *
 * Python has two implementations. The sandbox and Markup use string.Formatter, which differs from
 * the built-in in which fields count as numbered, and in allowing one more level of nesting. */
#include "value/format/spec.h"
#include "value/markup.h"
#include "value/unicode.h"

typedef struct {
    Vm *vm;
    Value positional;
    Value named;
    const FieldAccess *access;
    bool escapes;
    bool is_formatter; /* follows string.Formatter */
    bool is_manual;    /* a field gave its own number */
    int64_t next_number;
} Fields;

typedef struct {
    Text name;
    uint32_t conversion;
    Text spec;
} Field;

/* The offset of the first of `stops` from `at` on, or the end. */
static size_t find_any(Text text, size_t at, const char *stops) {
    while (at < text.length && !is_among(text.data[at], stops)) {
        at++;
    }
    return at;
}

static bool read_spec(Vm *vm, Text format, size_t *at, Field *field) {
    size_t start = *at;
    for (size_t depth = 1; depth; ++*at) {
        *at = find_any(format, *at, "{}");
        if (*at == format.length) {
            return vm_fail(vm, &ValueError, "unmatched '{' in format spec");
        }
        depth = format.data[*at] == '{' ? depth + 1 : depth - 1;
    }
    field->spec = text_slice(format, start, *at - 1);
    return true;
}

/* name ["!" conversion] [":" spec] "}" */
static bool read_field(Vm *vm, Text format, size_t *at, Field *field) {
    size_t end = find_any(format, *at, "{}[:!");
    while (end < format.length && format.data[end] == '[') {
        end = find_any(format, find_any(format, end, "]"), "{}[:!");
    }
    if (end == format.length || format.data[end] == '{') {
        return vm_fail(vm, &ValueError, "%s",
                       end == format.length ? "expected '}' before end of string"
                                            : "unexpected '{' in field name");
    }
    *field = (Field){text_slice(format, *at, end), 0, TEXT("")};
    if (format.data[end] == '!' && ++end < format.length) {
        field->conversion = unicode_next(format, &end);
    }
    if (end == format.length || (format.data[end] != ':' && format.data[end] != '}')) {
        return vm_fail(vm, &ValueError, "expected ':' after conversion specifier");
    }
    *at = end + 1;
    return format.data[end] == '}' || read_spec(vm, format, at, field);
}

/* An int if `word` is all digits, and otherwise a str. */
static Value key_of(Vm *vm, Text word) {
    size_t at = 0;
    int64_t number = 0;
    if (!read_count(vm, word, &at, &number)) {
        return FAILED;
    }
    return at && at == word.length ? int_value(number) : str_value(word);
}

static Value choose_key(Fields *self, Text first, bool is_whole_name) {
    Value key = key_of(self->vm, first);
    if (self->is_formatter && !is_whole_name) {
        return key;
    }
    self->is_manual |= key.kind == VALUE_INT;
    if (!first.length) {
        key = int_value(self->next_number++);
    }
    if (self->is_manual && self->next_number) {
        return raise_error(
            self->vm, &ValueError,
            "cannot switch between manual field specification and automatic field numbering");
    }
    return key;
}

static Value argument_for(const Fields *self, Value key) {
    if (key.kind != VALUE_INT) {
        return value_getitem(self->vm, self->named, key);
    }
    if (is_absent(self->positional) && !self->is_formatter) {
        return raise_error(self->vm, &ValueError, "Format string contains positional fields");
    }
    if (is_absent(self->positional) || (size_t)key.integer >= self->positional.list->length) {
        return raise_error(self->vm, &IndexError,
                           "Replacement index %zu out of range for positional args tuple",
                           (size_t)key.integer);
    }
    return self->positional.list->items[key.integer];
}

static Value follow_attribute(const Fields *self, Value value, Text name) {
    if (self->access) {
        return self->access->getattr(self->vm, self->access->context, value, name);
    }
    return value_member(self->vm, value, name);
}

static Value follow_item(const Fields *self, Value value, Value key) {
    return self->access && !is_failed(key)
               ? self->access->getitem(self->vm, self->access->context, value, key)
               : value_getitem(self->vm, value, key);
}

/* first ("." attribute | "[" key "]")* */
static Value look_up(Fields *self, Text name) {
    size_t at = find_any(name, 0, ".[");
    Value value = argument_for(self, choose_key(self, text_slice(name, 0, at), at == name.length));
    while (at < name.length && !is_failed(value) && vm_spend(self->vm, 1)) {
        char opener = name.data[at];
        size_t end = find_any(name, at + 1, opener == '.' ? ".[" : "]");
        Text word = text_slice(name, at + 1, end);
        if (!word.length || (opener != '.' && (opener != '[' || end == name.length))) {
            return raise_error(self->vm, &ValueError, "Malformed field '%.*s' in format string",
                               TEXT_ARG(name));
        }
        value = opener == '.' ? follow_attribute(self, value, word)
                              : follow_item(self, value, key_of(self->vm, word));
        at = end + (opener == '[');
    }
    return value_if(!vm_failed(self->vm), value);
}

static Value convert(Vm *vm, Value value, uint32_t conversion) {
    if (conversion == 's' || conversion == 'r' || conversion == 'a') {
        return convert_to_text(vm, value, (char)conversion);
    }
    return conversion ? raise_error(vm, &ValueError, "Unknown conversion specifier") : value;
}

static Value expand(Fields *self, Text format, int levels_left);

static Value render_field(Fields *self, const Field *field, int levels_left) {
    Value value = convert(self->vm, look_up(self, field->name), field->conversion);
    Value spec = str_value(field->spec);
    if (!is_failed(value) && (self->is_formatter || find_any(field->spec, 0, "{") < spec.length)) {
        spec = expand(self, field->spec, levels_left - 1);
    }
    if (is_failed(value) || is_failed(spec)) {
        return FAILED;
    }
    if (self->escapes && value.markup) {
        return spec.length ? raise_error(self->vm, &ValueError,
                                         "Unsupported format specification for Markup.")
                           : value;
    }
    Value text = value_format(self->vm, value, value_text(spec));
    return self->escapes ? markup_escape(self->vm, text) : text;
}

/* Handles the brace at `*at`. */
static void add_brace(Fields *self, Buffer *out, Text format, size_t *at, int levels_left) {
    char brace = format.data[(*at)++];
    Field field = {0};
    if (*at < format.length && format.data[*at] == brace) {
        buffer_add_byte(out, format.data[(*at)++]);
    } else if (brace == '}' || *at == format.length) {
        vm_fail(self->vm, &ValueError, "Single '%c' encountered in format string", brace);
    } else if (read_field(self->vm, format, at, &field)) {
        buffer_add_str(out, render_field(self, &field, levels_left));
    }
}

static Value expand(Fields *self, Text format, int levels_left) {
    if (!levels_left) {
        return raise_error(self->vm, &ValueError, "Max string recursion exceeded");
    }
    Buffer out = {self->vm};
    for (size_t at = 0; at < format.length && !vm_failed(self->vm) && vm_spend(self->vm, 1);) {
        size_t start = at;
        at = find_any(format, at, "{}");
        buffer_add(&out, text_slice(format, start, at));
        if (at < format.length) {
            add_brace(self, &out, format, &at, levels_left);
        }
    }
    return buffer_value(&out);
}

Value str_format(Vm *vm, Value format, Value positional, Value named, const FieldAccess *access) {
    if (vm_failed(vm) || !spend_on_characters(vm, format.length)) {
        return FAILED;
    }
    Fields self = {vm, positional, named, access, format.markup, access || format.markup};
    Value result = expand(&self, value_text(format), self.is_formatter ? 3 : 2);
    return format.markup ? markup_of(vm, result) : result;
}

/* printf-style formatting: `"%(name)-10.2f" % arguments`. */
#include <limits.h>

#include "value/format/spec.h"
#include "value/markup.h"
#include "value/unicode.h"

typedef struct {
    Vm *vm;
    Text format;
    size_t at;
    const Value *pending; /* the arguments that are still to be used */
    size_t pending_count;
    Value mapping; /* absent when the right operand cannot be subscripted */
    Value keyed;   /* what the last %(key) found */
    bool escapes;  /* the format is Markup */
    Buffer out;
} Formatter;

static char peek(const Formatter *self) {
    return text_byte(self->format, self->at);
}

static bool accept(Formatter *self, char expected) {
    bool found = peek(self) == expected;
    self->at += found;
    return found;
}

static Value next_argument(Formatter *self) {
    if (!self->pending_count) {
        return raise_error(self->vm, &TypeError, "not enough arguments for format string");
    }
    self->pending_count--;
    return *self->pending++;
}

/* "(" key ")", where brackets nest. */
static bool read_key(Formatter *self) {
    if (is_absent(self->mapping)) {
        return vm_fail(self->vm, &TypeError, "format requires a mapping");
    }
    size_t start = self->at;
    for (size_t depth = 1; depth; self->at++) {
        if (self->at == self->format.length) {
            return vm_fail(self->vm, &ValueError, "incomplete format key");
        }
        depth = depth + (peek(self) == '(') - (peek(self) == ')');
    }
    self->keyed = value_getitem(self->vm, self->mapping,
                                str_value(text_slice(self->format, start, self->at - 1)));
    self->pending = &self->keyed;
    self->pending_count = 1;
    return !is_failed(self->keyed);
}

/* "*" or digits. */
static bool read_amount(Formatter *self, bool is_precision, int64_t *out) {
    *out = 0;
    if (accept(self, '*')) {
        Value amount = value_base(self->vm, next_argument(self));
        if (!is_integer(amount) || self->escapes) {
            return vm_fail(self->vm, &TypeError, "* wants int");
        }
        return (!is_precision || argument_c_int(self->vm, amount, &(int){0})) &&
               argument_int(self->vm, amount, out);
    }
    size_t end = self->at;
    while (end < self->format.length && self->format.data[end] >= '0' &&
           self->format.data[end] <= '9') {
        end++;
    }
    return read_count(self->vm, text_slice(self->format, 0, end), &self->at, out) &&
           (!is_precision || *out <= INT_MAX ||
            vm_fail(self->vm, &ValueError, "precision too big"));
}

static void read_flags(Formatter *self, Spec *spec) {
    for (char flag; is_among(flag = peek(self), "-+ #0"); self->at++) {
        if (flag == '-' || (flag == '0' && spec->align != '<')) {
            spec->align = flag == '-' ? '<' : '=';
        } else if (flag == '+' || (flag == ' ' && !spec->sign)) {
            spec->sign = flag;
        }
        spec->alternate |= flag == '#';
    }
}

/* [key] flags [width] ["." precision] [length] type */
static bool read_spec(Formatter *self, Spec *spec) {
    *spec = (Spec){.align = '>', .precision = -1};
    if (accept(self, '(') && !read_key(self)) {
        return false;
    }
    read_flags(self, spec);
    int64_t width;
    if (!read_amount(self, false, &width)) {
        return false;
    }
    spec->width = width < 0 ? -(size_t)width : (size_t)width;
    spec->align = (char)(width < 0 ? '<' : spec->align);
    if (accept(self, '.')) {
        if (!read_amount(self, true, &spec->precision)) {
            return false;
        }
        spec->precision = spec->precision < 0 ? 0 : spec->precision;
    }
    self->at += is_among(peek(self), "hlL");
    if (self->at == self->format.length) {
        return vm_fail(self->vm, &ValueError, "incomplete format");
    }
    spec->type = unicode_next(self->format, &self->at);
    return true;
}

static void add_text(Formatter *self, Spec *spec, Value text) {
    spec->align = (char)(spec->align == '=' ? '>' : spec->align);
    if (!is_failed(text)) {
        spec_add_text(&self->out, spec, value_text(text));
    }
}

static Value as_text(const Formatter *self, Value value, char conversion) {
    if (!self->escapes) {
        return convert_to_text(self->vm, value, conversion);
    }
    return markup_escape(self->vm,
                         conversion == 's' ? value : convert_to_text(self->vm, value, conversion));
}

static Value as_character(const Formatter *self, Value value) {
    value = value_base(self->vm, value);
    if (!self->escapes && is_integer(value)) {
        return character_of(self->vm, value);
    }
    if (!self->escapes && value.kind == VALUE_STR && value.length &&
        unicode_offset(value_text(value), 1) == value.length) {
        return value;
    }
    return raise_error(self->vm, &TypeError, "%%c requires int or char");
}

/* Markup hides each argument behind an object that has only int() and float(). */
static Value as_integer(const Formatter *self, Value value, char type) {
    bool is_decimal = is_among(type, "diu");
    Value inner = value_unwrap(self->vm, value);
    bool is_text = inner.kind == VALUE_STR || inner.kind == VALUE_BYTES;
    if (is_decimal && (self->escapes || (!is_text && RESOLVE(self->vm, &inner, to_int)))) {
        return value_int(self->vm, value, ABSENT);
    }
    if (!self->escapes && is_integer(inner)) {
        return inner;
    }
    return raise_error_with(self->vm, &TypeError, wrong_type(value),
                            "%%%c format: %s is required, not %s", type,
                            is_decimal ? "a real number" : "an integer", value_type_name(value));
}

static void add_field(Formatter *self, Spec *spec, Value value) {
    char type = (char)(spec->type && spec->type < UNICODE_FIRST_NON_ASCII ? spec->type : '?');
    double real = 0;
    if (is_among(type, "sra")) {
        add_text(self, spec, as_text(self, value, type));
        return;
    }
    if (type == 'c') {
        spec->precision = -1;
        add_text(self, spec, as_character(self, value));
        return;
    }
    spec->fill = spec->align == '=' ? TEXT("0") : TEXT(" ");
    if (is_among(type, "diuoxX")) {
        Value integer = as_integer(self, value, type);
        if (!is_failed(integer)) {
            spec_add_integer(&self->out, spec, integer);
        }
    } else if (!is_among(type, "eEfFgG")) {
        vm_fail(self->vm, &ValueError, "unsupported format character '%c' (0x%x) at index %zu",
                type, spec->type, unicode_length(text_slice(self->format, 0, self->at)) - 1);
    } else if (argument_float(self->vm, self->escapes ? value_float(self->vm, value) : value,
                              &real)) {
        spec_add_float(&self->out, spec, real);
    }
}

static void add_directive(Formatter *self) {
    Spec spec;
    if (accept(self, '%')) {
        buffer_add_byte(&self->out, '%');
    } else if (read_spec(self, &spec)) {
        Value value = next_argument(self);
        if (!is_failed(value)) {
            add_field(self, &spec, value);
        }
    }
}

Value format_percent(Vm *vm, Value format, Value arguments) {
    Formatter self = {vm,
                      value_text(format),
                      .pending = &arguments,
                      .pending_count = 1,
                      .escapes = format.markup,
                      .out = {vm}};
    spend_on_characters(vm, format.length);
    Value base = value_base(vm, arguments);
    if (base.kind == VALUE_TUPLE) {
        self.pending = base.list->items;
        self.pending_count = base.list->length;
    } else if (class_is_proxy(class_of(base)) ||
               (base.kind != VALUE_STR && RESOLVE(vm, &base, getitem))) {
        self.mapping = arguments;
    }
    while (self.at < self.format.length && !vm_failed(vm) && vm_spend(vm, 1)) {
        size_t percent = text_find(self.format, TEXT("%"), self.at);
        size_t end = percent == TEXT_NOT_FOUND ? self.format.length : percent;
        buffer_add(&self.out, text_slice(self.format, self.at, end));
        self.at = end;
        if (accept(&self, '%')) {
            add_directive(&self);
        }
    }
    if (self.pending_count && is_absent(self.mapping)) {
        return raise_error(vm, &TypeError, "not all arguments converted during string formatting");
    }
    Value result = buffer_value(&self.out);
    return format.markup ? markup_of(vm, result) : result;
}

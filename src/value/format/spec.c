/* format() of str, int and float: reading a format spec, and laying a field out by it. */
#include "value/format/spec.h"

#include <limits.h>
#include <unicase.h>
#include <unictype.h>

#include "value/number/arithmetic.h"
#include "value/text/text.h"

/* Moves over the next character and gives it, if it is one of `characters`. */
static char take(Text text, size_t *at, const char *characters) {
    return (char)(*at < text.length && is_among((uint8_t)text.data[*at], characters)
                      ? text.data[(*at)++]
                      : '\0');
}

bool read_count(Vm *vm, Text text, size_t *at, int64_t *out) {
    int64_t count = 0;
    for (size_t next = *at; next < text.length; *at = next) {
        int digit = uc_decimal_value(unicode_next(text, &next));
        if (digit < 0) {
            break;
        }
        if (count > (INT64_MAX - digit) / DECIMAL) {
            return vm_fail(vm, &ValueError, "Too many decimal digits in format string");
        }
        *out = count = count * DECIMAL + digit;
    }
    return true;
}

static size_t read_flags(Text source, bool is_number, Spec *spec) {
    size_t at = unicode_offset(source, 1);
    spec->align = take(source, &at, "<>=^");
    if (spec->align) {
        spec->fill = text_slice(source, 0, at - 1);
    } else {
        at = 0;
        spec->align = take(source, &at, "<>=^");
    }
    spec->sign = take(source, &at, "+- ");
    spec->no_negative_zero = take(source, &at, "z");
    spec->alternate = take(source, &at, "#");
    if (!spec->fill.length && take(source, &at, "0")) {
        spec->fill = TEXT("0");
        spec->align = (char)(!spec->align && is_number ? '=' : spec->align);
    }
    return at;
}

static bool check_grouping(Vm *vm, const Spec *spec) {
    bool groups =
        !spec->type || is_among(spec->type, spec->grouping == '_' ? "deEfFgG%boxX" : "deEfFgG%");
    return !spec->grouping || groups ||
           vm_fail(vm, &ValueError, "Cannot specify '%c' with this format code", spec->grouping);
}

static bool read_spec(Vm *vm, Value self, Text source, char default_type, Spec *spec) {
    *spec = (Spec){.precision = -1, .type = (uint32_t)default_type};
    size_t at = read_flags(source, self.kind != VALUE_STR, spec);
    int64_t width = 0;
    if (!read_count(vm, source, &at, &width)) {
        return false;
    }
    spec->width = (size_t)width;
    spec->grouping = take(source, &at, ",_");
    if (take(source, &at, ".") &&
        (!read_count(vm, source, &at, &spec->precision) || spec->precision < 0)) {
        return vm_fail(vm, &ValueError, "Format specifier missing precision");
    }
    if (at < source.length) {
        spec->type = unicode_next(source, &at);
    }
    if (at < source.length) {
        return vm_fail_with(vm, &ValueError, wrong_type(self),
                            "Invalid format specifier '%.*s' for object of type '%s'",
                            TEXT_ARG(source), value_type_name(self));
    }
    return check_grouping(vm, spec);
}

/* Adds `prefix` and `body`, padded to the width. */
static bool add_padded(Buffer *out, const Spec *spec, char default_align, Text prefix, Text body) {
    size_t length = spec->width ? prefix.length + unicode_length(body) : 0;
    size_t padding = spec->width > length ? spec->width - length : 0;
    char align = (char)(spec->align ? spec->align : default_align);
    size_t before = align == '>' ? padding : align == '^' ? padding / 2 : 0;
    size_t between = align == '=' ? padding : 0;
    Text fill = spec->fill.length ? spec->fill : TEXT(" ");
    buffer_add_repeated(out, fill, before);
    buffer_add(out, prefix);
    buffer_add_repeated(out, fill, between);
    buffer_add(out, body);
    return buffer_add_repeated(out, fill, padding - before - between);
}

bool spec_add_text(Buffer *out, const Spec *spec, Text text) {
    if (spec->precision >= 0) {
        text.length = unicode_offset(text, (size_t)spec->precision);
        spend_on_characters(out->vm, text.length);
    }
    return spec->width ? add_padded(out, spec, '<', TEXT(""), text) : buffer_share(out, text);
}

/* Adds `digits` in groups of `size`, after enough zeros to fill `width`. */
static void add_grouped(Buffer *out, Text digits, char separator, size_t size, size_t width) {
    size_t count = width ? width - (width - 1) / (size + 1) : 0;
    count = count > digits.length ? count : digits.length;
    for (char *room = buffer_extend(out, count + (count - 1) / size); room && count; count--) {
        *room++ = (char)(count > digits.length ? '0' : digits.data[digits.length - count]);
        if (count > 1 && (count - 1) % size == 0) {
            *room++ = separator;
        }
    }
}

/* `number` may start with "-", and then has `whole` digits that can be grouped. */
static bool add_number(Buffer *out, const Spec *spec, Text number, size_t whole) {
    bool is_radix = is_among(spec->type, "boxX");
    char prefix[sizeof "-0x"];
    size_t length = 0;
    if (number.data[0] == '-') {
        prefix[length++] = '-';
        number = text_from(number, 1);
    } else if (spec->sign == '+' || spec->sign == ' ') {
        prefix[length++] = spec->sign;
    }
    if (is_radix && spec->alternate) {
        prefix[length++] = '0';
        prefix[length++] = (char)spec->type;
    }
    if (spec->grouping && whole) {
        size_t others = length + number.length - whole;
        bool pads = spec->align == '=' && text_is(spec->fill, "0") && spec->width > others;
        Buffer grouped = {out->vm};
        add_grouped(&grouped, text_slice(number, 0, whole), spec->grouping, is_radix ? 4 : 3,
                    pads ? spec->width - others : 0);
        out->failed |= !buffer_add(&grouped, text_from(number, whole));
        number = buffer_text(&grouped);
    }
    return add_padded(out, spec, '>', (Text){prefix, length}, number);
}

bool spec_add_integer(Buffer *out, const Spec *spec, Value integer) {
    int base = is_among(spec->type, "xX") ? HEXADECIMAL
               : spec->type == 'o'        ? OCTAL
               : spec->type == 'b'        ? BINARY
                                          : DECIMAL;
    Buffer number = {out->vm};
    buffer_add_integer(&number, integer, base);
    size_t sign = int_sign(integer) < 0;
    size_t count = number.length - sign;
    size_t zeros = spec->precision > (int64_t)count ? (size_t)spec->precision - count : 0;
    if (!buffer_extend(&number, zeros)) {
        out->failed = true;
        return false;
    }
    memmove(number.data + sign + zeros, number.data + sign, count);
    memset(number.data + sign, '0', zeros);
    for (size_t at = 0; spec->type == 'X' && at < number.length; at++) {
        number.data[at] = (char)uc_toupper((ucs4_t)number.data[at]);
    }
    return add_number(out, spec, buffer_text(&number), count + zeros);
}

bool spec_add_float(Buffer *out, const Spec *spec, double real) {
    enum { PER_CENT = 100 };
    if (spec->precision > INT_MAX) {
        out->failed = true;
        return vm_fail(out->vm, &ValueError, "precision too big");
    }
    bool is_percent = spec->type == '%';
    RealStyle style = {(char)(is_percent          ? 'f'
                              : spec->type == 'n' ? 'g'
                                                  : spec->type),
                       (int)spec->precision, spec->alternate};
    Buffer number = {out->vm};
    buffer_add_real(&number, is_percent ? real * PER_CENT : real, style);
    buffer_add_string(&number, is_percent ? "%" : "");
    if (!buffer_add_byte(&number, '\0')) {
        out->failed = true;
        return false;
    }
    const char *start = number.data;
    if (spec->no_negative_zero && *start == '-' && decimal_read(start, NULL) == 0) {
        start++;
    }
    return add_number(out, spec, text_of(start), strspn(start + (*start == '-'), "0123456789"));
}

static Value refuse_code(Vm *vm, const Spec *spec, Value self) {
    Buffer code = {vm};
    buffer_add_character(&code, spec->type);
    return raise_error_with(vm, &ValueError, wrong_type(self),
                            "Unknown format code '%.*s' for object of type '%s'",
                            TEXT_ARG(buffer_text(&code)), value_type_name(self));
}

Value format_str(Vm *vm, Value self, Text source) {
    Spec spec;
    if (!read_spec(vm, self, source, 's', &spec) || spec.type != 's') {
        return refuse_code(vm, &spec, self);
    }
    if (spec.sign || spec.no_negative_zero || spec.alternate || spec.align == '=') {
        return raise_error(vm, &ValueError,
                           "Sign, 'z', '#' and '=' are not allowed in string format specifier");
    }
    Buffer out = {vm};
    spec_add_text(&out, &spec, value_text(self));
    return buffer_value(&out);
}

Value character_of(Vm *vm, Value integer) {
    if (integer.kind == VALUE_BIGINT || integer.integer < 0 || integer.integer > UNICODE_LAST) {
        return raise_error(vm, &OverflowError, "%%c arg not in range(0x110000)");
    }
    Buffer out = {vm};
    buffer_add_character(&out, (uint32_t)integer.integer);
    return buffer_value(&out);
}

static Value format_character(Vm *vm, const Spec *spec, Value integer) {
    if (spec->sign || spec->alternate) {
        return raise_error(vm, &ValueError,
                           "Sign and '#' are not allowed with integer format specifier 'c'");
    }
    Value character = character_of(vm, integer);
    Buffer out = {vm};
    if (!is_failed(character)) {
        add_padded(&out, spec, '>', TEXT(""), value_text(character));
    }
    return buffer_value(&out);
}

static Value format_as_float(Vm *vm, const Spec *spec, Value number) {
    Buffer out = {vm};
    double real;
    if (number_to_double(vm, number, &real)) {
        spec_add_float(&out, spec, real);
    }
    return buffer_value(&out);
}

Value format_integer(Vm *vm, Value self, Text source) {
    Spec spec;
    if (!read_spec(vm, self, source, 'd', &spec) || !is_among(spec.type, "bcdnoxXeEfFgG%")) {
        return refuse_code(vm, &spec, self);
    }
    if (is_among(spec.type, "eEfFgG%")) {
        return format_as_float(vm, &spec, self);
    }
    if (spec.precision >= 0 || spec.no_negative_zero) {
        return raise_error(vm, &ValueError, "%s not allowed in integer format specifier",
                           spec.precision >= 0 ? "Precision" : "Negative zero coercion (z)");
    }
    if (spec.type == 'c') {
        return format_character(vm, &spec, self);
    }
    Buffer out = {vm};
    spec_add_integer(&out, &spec, self);
    return buffer_value(&out);
}

Value format_float(Vm *vm, Value self, Text source) {
    Spec spec;
    if (!read_spec(vm, self, source, '\0', &spec) ||
        (spec.type && !is_among(spec.type, "eEfFgGn%"))) {
        return refuse_code(vm, &spec, self);
    }
    return format_as_float(vm, &spec, self);
}

Value convert_to_text(Vm *vm, Value value, char conversion) {
    Value text = conversion == 's' ? value_str(vm, value) : value_repr(vm, value);
    if (conversion != 'a' || is_failed(text)) {
        return text;
    }
    Value ascii = str_encode(vm, text, STR("ascii"), STR("backslashreplace"));
    return is_failed(ascii) ? FAILED : str_value(value_text(ascii));
}

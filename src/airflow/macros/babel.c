/* Unicode's date patterns, such as "EEEE d MMMM yyyy", turned into strftime's. */
#include "airflow/macros/babel.h"

#include "value/ops.h"

/* The letters that Babel reads as fields. Any other stands for itself. */
static const char FIELD_LETTERS[] = "GyYuQqMLwWdDFgEecabBhHKkmsSAzZOvVxX";

static const struct {
    const char *fields;
    const char *strftime;
} FIELDS[] = {
    {"yyyy", "%4Y"},   {"y", "%Y"},         {"yy", "%y"},   {"MM LL", "%m"}, {"M L", "%-m"},
    {"MMM LLL", "%b"}, {"MMMM LLLL", "%B"}, {"dd", "%d"},   {"d", "%-d"},    {"DDD", "%j"},
    {"D", "%-j"},      {"E EE EEE", "%a"},  {"EEEE", "%A"}, {"HH", "%H"},    {"H", "%-H"},
    {"hh", "%I"},      {"h", "%-I"},        {"mm", "%M"},   {"m", "%-M"},    {"ss", "%S"},
    {"s", "%-S"},      {"a", "%p"},
};

static void add_field(Buffer *layout, Text field) {
    for (size_t i = 0; i < COUNT_OF(FIELDS); i++) {
        if (text_is_one_of(field, FIELDS[i].fields)) {
            buffer_add_string(layout, FIELDS[i].strftime);
            return;
        }
    }
    vm_fail(layout->vm, &UnsupportedError, "the date field '%.*s' needs Babel", TEXT_ARG(field));
}

static Value strftime_layout(Vm *vm, Text pattern) {
    Buffer layout = {vm};
    bool is_quoted = false;
    for (size_t i = 0, end = 0; i < pattern.length; i = end) {
        char byte = pattern.data[i];
        end = i + 1;
        if (text_starts_with(text_from(pattern, i), TEXT("''"))) {
            buffer_add_byte(&layout, pattern.data[end++]);
        } else if (byte == '\'') {
            is_quoted = !is_quoted;
        } else if (!is_quoted && is_among(byte, FIELD_LETTERS)) {
            while (end < pattern.length && pattern.data[end] == byte) {
                end++;
            }
            add_field(&layout, text_slice(pattern, i, end));
        } else {
            buffer_add_repeated(&layout, text_slice(pattern, i, end), byte == '%' ? 2 : 1);
        }
    }
    return is_quoted ? raise_error(vm, &UnsupportedError, "a date pattern with an open quote")
                     : buffer_value(&layout);
}

Value babel_format(Vm *vm, Value date, Value pattern, Value locale) {
    bool is_english = !is_given(locale) ||
                      (locale.kind == VALUE_STR && text_is_one_of(value_text(locale), "en en_US"));
    if (is_failed(date) || !is_english || pattern.kind != VALUE_STR ||
        text_is_one_of(value_text(pattern), "full long medium short")) {
        return raise_error(
            vm, &UnsupportedError,
            "ds_format_locale needs Babel's locale data for anything but a pattern in en_US");
    }
    return value_invoke(vm, date, "strftime", (Value[]){strftime_layout(vm, value_text(pattern))},
                        1);
}

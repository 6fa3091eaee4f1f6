/* json.loads: strict JSON, with NaN, the infinities and integers of any size. */
#include <glib.h>
#include <math.h>

#include "value/json.h"
#include "value/number/arithmetic.h"
#include "value/syntax/json.h"
#include "value/unicode.h"

const ErrorType JSONDecodeError = {"JSONDecodeError", &ValueError};

typedef struct {
    Vm *vm;
    Text text;
    size_t at;
    bool allows_controls;
} Parser;

static Value refuse(const Parser *self, const char *reason, size_t offset) {
    Text before = text_slice(self->text, 0, offset);
    size_t line = 1;
    size_t line_start = 0;
    for (size_t at; (at = text_find(before, TEXT("\n"), line_start)) != TEXT_NOT_FOUND; line++) {
        line_start = at + 1;
    }
    return raise_error(self->vm, &JSONDecodeError, "%s: line %zu column %zu (char %zu)", reason,
                       line, unicode_length(text_from(before, line_start)) + 1,
                       unicode_length(before));
}

/* Skips blanks, and gives the byte after them. */
static char peek(Parser *self) {
    char byte;
    while ((byte = text_byte(self->text, self->at)) == ' ' || byte == '\n' || byte == '\t' ||
           byte == '\r') {
        self->at++;
    }
    return byte;
}

static bool accept(Parser *self, char expected) {
    bool found = peek(self) == expected;
    self->at += found;
    return found;
}

/* The code of the \uXXXX at `at`, or -1. */
static int32_t escaped_code(const Parser *self, size_t at) {
    int32_t code =
        text_byte(self->text, at) == '\\' && text_byte(self->text, at + 1) == 'u' ? 0 : -1;
    for (size_t digit = 2; digit < JSON_ESCAPE_LENGTH && code >= 0; digit++) {
        int value = digit_value(text_byte(self->text, at + digit));
        code = value < HEXADECIMAL ? code * HEXADECIMAL + value : -1;
    }
    return code;
}

static void add_escaped(Parser *self, Buffer *out) {
    char letter = text_byte(self->text, self->at + 1);
    const char *simple = letter ? strchr(JSON_ESCAPE_LETTERS, letter) : NULL;
    int32_t code = escaped_code(self, self->at);
    if (simple) {
        buffer_add_byte(out, JSON_ESCAPED_BYTES[simple - JSON_ESCAPE_LETTERS]);
        self->at += 2;
        return;
    }
    if (code < 0) {
        refuse(self, letter == 'u' ? "Invalid \\uXXXX escape" : "Invalid \\escape",
               self->at + (letter == 'u'));
        return;
    }
    self->at += JSON_ESCAPE_LENGTH;
    int32_t low = escaped_code(self, self->at);
    if ((code & ~SURROGATE_MASK) == HIGH_SURROGATE && (low & ~SURROGATE_MASK) == LOW_SURROGATE) {
        code = FIRST_SUPPLEMENTARY +
               ((code & SURROGATE_MASK) << SURROGATE_BITS | (low & SURROGATE_MASK));
        self->at += JSON_ESCAPE_LENGTH;
    }
    buffer_add_character(out, (uint32_t)code);
}

/* Past the bytes of a string that stand for themselves. */
static size_t after_plain_bytes(const Parser *self) {
    uint8_t least = self->allows_controls ? 0 : ' ';
    size_t end = self->at;
    for (; end < self->text.length; end++) {
        uint8_t byte = (uint8_t)self->text.data[end];
        if (byte == '"' || byte == '\\' || byte < least) {
            break;
        }
    }
    return end;
}

/* Not inlined: the usual string should not pay for its frame. */
__attribute__((noinline)) static Value parse_escaped_string(Parser *self) {
    size_t opening = self->at - 1;
    Buffer out = {self->vm};
    while (!vm_failed(self->vm)) {
        size_t end = after_plain_bytes(self);
        char stop = text_byte(self->text, end);
        if (end + (stop == '\\') >= self->text.length) {
            return refuse(self, "Unterminated string starting at", opening);
        }
        if (stop != '"' && stop != '\\') {
            return refuse(self, "Invalid control character at", end);
        }
        buffer_add(&out, text_slice(self->text, self->at, end));
        self->at = end + (stop == '"');
        if (stop == '"') {
            break;
        }
        add_escaped(self, &out);
    }
    return buffer_value(&out);
}

/* What follows the opening quote. A string without escapes is not copied. */
static Value parse_string(Parser *self) {
    Text plain = text_slice(self->text, self->at, after_plain_bytes(self));
    if (text_byte(self->text, self->at + plain.length) != '"') {
        return parse_escaped_string(self);
    }
    self->at += plain.length + 1;
    return value_if(!vm_failed(self->vm), str_value(plain));
}

static size_t after_digits(const Parser *self, size_t at) {
    while (g_ascii_isdigit(text_byte(self->text, at))) {
        at++;
    }
    return at;
}

/* ["-"] ("0" | digits) ["." digits] [("e" | "E") ["+" | "-"] digits] */
static Value parse_number(Parser *self) {
    size_t start = self->at;
    size_t first = start + (text_byte(self->text, start) == '-');
    size_t whole = text_byte(self->text, first) == '0' ? first + 1 : after_digits(self, first);
    if (whole == first) {
        return refuse(self, "Expecting value", start);
    }
    size_t end = whole;
    if (text_byte(self->text, end) == '.' && after_digits(self, end + 1) > end + 1) {
        end = after_digits(self, end + 1);
    }
    size_t exponent =
        end + 1 + (text_byte(self->text, end + 1) == '+' || text_byte(self->text, end + 1) == '-');
    if ((text_byte(self->text, end) == 'e' || text_byte(self->text, end) == 'E') &&
        after_digits(self, exponent) > exponent) {
        end = after_digits(self, exponent);
    }
    self->at = end;
    Text number = text_slice(self->text, start, end);
    return end == whole ? int_parse(self->vm, number, DECIMAL) : float_parse(self->vm, number);
}

static Value parse_value(Parser *self);

static Value close_with(Parser *self, char bracket, Value container) {
    if (vm_failed(self->vm) || accept(self, bracket)) {
        return value_if(!vm_failed(self->vm), container);
    }
    return refuse(self, "Expecting ',' delimiter", self->at);
}

static Value parse_array(Parser *self) {
    Value list = list_new(self->vm);
    if (peek(self) != ']') {
        while (list_append(self->vm, list, parse_value(self)) && accept(self, ',')) {
        }
    }
    return close_with(self, ']', list);
}

static bool parse_member(Parser *self, Value dict) {
    Value key = accept(self, '"')
                    ? parse_string(self)
                    : refuse(self, "Expecting property name enclosed in double quotes", self->at);
    if (is_failed(key)) {
        return false;
    }
    return dict_set(self->vm, dict, key,
                    accept(self, ':') ? parse_value(self)
                                      : refuse(self, "Expecting ':' delimiter", self->at));
}

static Value parse_object(Parser *self) {
    Value dict = dict_new(self->vm);
    if (peek(self) != '}') {
        while (parse_member(self, dict) && accept(self, ',')) {
        }
    }
    return close_with(self, '}', dict);
}

static Value parse_scalar(Parser *self, char first) {
    static const struct {
        const char *word;
        Value value;
    } WORDS[] = {
        {"null", {VALUE_NONE}},
        {"true", {VALUE_BOOL, .integer = 1}},
        {"false", {VALUE_BOOL}},
        {"NaN", {VALUE_FLOAT, .real = NAN}},
        {"Infinity", {VALUE_FLOAT, .real = INFINITY}},
        {"-Infinity", {VALUE_FLOAT, .real = -INFINITY}},
    };
    for (size_t at = 0; at < COUNT_OF(WORDS); at++) {
        if (WORDS[at].word[0] == first &&
            text_starts_with(text_from(self->text, self->at), text_of(WORDS[at].word))) {
            self->at += strlen(WORDS[at].word);
            return WORDS[at].value;
        }
    }
    return parse_number(self);
}

static Value parse_value(Parser *self) {
    char first = peek(self);
    if (first != '"' && first != '[' && first != '{') {
        return parse_scalar(self, first);
    }
    self->at++;
    if (first == '"') {
        return parse_string(self);
    }
    if (!vm_enter(self->vm)) {
        return FAILED;
    }
    Value container = first == '[' ? parse_array(self) : parse_object(self);
    vm_leave(self->vm);
    return container;
}

Value json_decode_text(Vm *vm, Text text, bool allows_controls) {
    Parser self = {vm, text, 0, allows_controls};
    if (text_starts_with(text, UTF8_BOM)) {
        return refuse(&self, "Unexpected UTF-8 BOM (decode using utf-8-sig)", 0);
    }
    Value value = spend_on_bytes(vm, text.length) ? parse_value(&self) : FAILED;
    peek(&self);
    return is_failed(value) || self.at == text.length ? value
                                                      : refuse(&self, "Extra data", self.at);
}

Value json_decode(Vm *vm, Text text) {
    return json_decode_text(vm, text, false);
}

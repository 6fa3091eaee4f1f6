/* Python's backslash escapes, written and read. */
#include <uniname.h>

#include "value/literal.h"
#include "value/number/arithmetic.h"
#include "value/text/text.h"

void buffer_add_hex_escape(Buffer *out, uint32_t character) {
    buffer_printf(out,
                  character <= UINT8_MAX    ? "\\x%02x"
                  : character <= UINT16_MAX ? "\\u%04x"
                                            : "\\U%08x",
                  character);
}

void buffer_add_escape(Buffer *out, uint32_t character) {
    uint32_t letter = character == '\n'   ? 'n'
                      : character == '\r' ? 'r'
                      : character == '\t' ? 't'
                                          : character;
    if (letter >= ' ' && letter <= '~') {
        buffer_add(out, (Text){(char[]){'\\', (char)letter}, 2});
    } else {
        buffer_add_hex_escape(out, character);
    }
}

typedef struct {
    Buffer *out;
    Text body;
    size_t at;
    EscapeDialect dialect;
} Decoder;

static void refuse(Decoder *self, const char *reason) {
    vm_fail(self->out->vm, &UnicodeDecodeError, "%s", reason);
}

static void add_code(Decoder *self, uint32_t code) {
    if (self->dialect == ESCAPES_BYTES) {
        buffer_add_byte(self->out, (char)code);
    } else if (code > UNICODE_LAST) {
        refuse(self, "illegal Unicode character");
    } else {
        buffer_add_character(self->out, code);
    }
}

/* Reads up to `most` digits, and says how many there were. */
static size_t read_digits(Decoder *self, int base, size_t most, uint32_t *code) {
    size_t count = 0;
    for (*code = 0; count < most && self->at < self->body.length &&
                    digit_value(self->body.data[self->at]) < base;
         count++) {
        *code = *code * (uint32_t)base + (uint32_t)digit_value(self->body.data[self->at++]);
    }
    return count;
}

static void add_hexadecimal(Decoder *self, char letter) {
    size_t length = letter == 'x' ? 2 : letter == 'u' ? 4 : 8;
    uint32_t code;
    if (read_digits(self, HEXADECIMAL, length, &code) == length) {
        add_code(self, code);
    } else {
        vm_fail(self->out->vm, &UnicodeDecodeError, "truncated \\%c%.*s escape", letter,
                (int)length, "XXXXXXXX");
    }
}

static void add_named(Decoder *self) {
    Vm *vm = self->out->vm;
    size_t end = text_find(self->body, TEXT("}"), self->at);
    if (end == TEXT_NOT_FOUND || self->body.data[self->at] != '{' || end == self->at + 1) {
        refuse(self, "malformed \\N character escape");
        return;
    }
    Text name = text_slice(self->body, self->at + 1, end);
    const char *string = vm_string(vm, name);
    uint32_t code =
        string && strlen(string) == name.length ? unicode_name_character(string) : UNINAME_INVALID;
    self->at = end + 1;
    if (code != UNINAME_INVALID) {
        add_code(self, code);
    } else if (text_starts_with(name, TEXT("CJK UNIFIED IDEOGRAPH-"))) {
        vm_fail(vm, &UnsupportedError, "write \\N{%s} as a \\u escape", string);
    } else {
        refuse(self, "unknown Unicode character name");
    }
}

/* Handles what follows a backslash. One that starts no escape stays as it is. */
static void add_escaped(Decoder *self) {
    static const char LETTERS[] = "\\'\"abfnrtv";
    static const char MEANINGS[] = "\\'\"\a\b\f\n\r\t\v";
    char letter = self->body.data[self->at];
    const char *simple = letter ? strchr(LETTERS, letter) : NULL;
    bool is_str = self->dialect != ESCAPES_BYTES;
    uint32_t code;
    if (read_digits(self, OCTAL, 3, &code)) {
        add_code(self, code);
    } else if (self->dialect == ESCAPES_JINJA && (uint8_t)letter >= UNICODE_FIRST_NON_ASCII) {
        /* Jinja first writes such a character as an escape, whose backslash this one escapes. */
        buffer_add_hex_escape(self->out, unicode_next(self->body, &self->at));
    } else if (simple || letter == '\n') {
        self->at++;
        buffer_add(self->out, simple ? (Text){MEANINGS + (simple - LETTERS), 1} : TEXT(""));
    } else if (letter == 'x' || (is_str && (letter == 'u' || letter == 'U'))) {
        self->at++;
        add_hexadecimal(self, letter);
    } else if (is_str && letter == 'N') {
        self->at++;
        add_named(self);
    } else {
        buffer_add_byte(self->out, '\\');
    }
}

bool buffer_add_unescaped(Buffer *out, Text body, EscapeDialect dialect) {
    Decoder self = {out, body, 0, dialect};
    for (size_t slash;
         !vm_failed(out->vm) && (slash = text_find(body, TEXT("\\"), self.at)) != TEXT_NOT_FOUND;) {
        buffer_add(out, text_slice(body, self.at, slash));
        self.at = slash + 1;
        if (self.at == body.length) {
            refuse(&self, "\\ at end of string");
        } else {
            add_escaped(&self);
        }
    }
    return buffer_add(out, text_from(body, self.at)) && !vm_failed(out->vm);
}

Value literal_unescape(Vm *vm, Text body) {
    if (!text_has(body, "\\")) {
        return str_value(body);
    }
    Buffer out = {vm};
    buffer_add_unescaped(&out, body, ESCAPES_JINJA);
    return buffer_value(&out);
}

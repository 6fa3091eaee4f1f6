/* Private to value/: str, Markup and bytes share most of their methods. A "unit" is a character of
 * a str or a byte of a bytes, and a method's result is of the same type as its `self`. */
#ifndef AIRPACT_VALUE_TEXT_TEXT_H
#define AIRPACT_VALUE_TEXT_TEXT_H

#include "value/container/sequence.h"
#include "value/unicode.h"

/* The shared methods come in groups, each a base of the one before it. */
extern const Class TEXT_SEQUENCE, TEXT_SPLITTING, TEXT_SEARCHING, TEXT_CASING, TEXT_SHAPING;

static inline uint32_t unit_next(Value self, size_t *offset) {
    uint8_t byte = (uint8_t)self.bytes[*offset];
    if (byte < UNICODE_FIRST_NON_ASCII || self.kind == VALUE_BYTES) {
        ++*offset;
        return byte;
    }
    return unicode_next(value_text(self), offset);
}

static inline uint32_t unit_previous(Value self, size_t *offset) {
    return self.kind == VALUE_BYTES ? (uint8_t)self.bytes[--*offset]
                                    : unicode_previous(value_text(self), offset);
}

/* Bytes past ASCII belong to no class, and neither do the separators that a str counts as blank. */
static inline bool unit_is(Value self, uint32_t unit, bool (*belongs)(uint32_t)) {
    bool is_classless = unit >= UNICODE_FIRST_NON_ASCII || (unit >= '\x1c' && unit <= '\x1f');
    return !(self.kind == VALUE_BYTES && is_classless) && belongs(unit);
}

static inline Value text_like(Value self, Text text) {
    self.origin = 0;
    self.bytes = text.data;
    self.length = (uint32_t)text.length;
    return self;
}

static inline Value text_part(Value self, size_t start, size_t end) {
    return text_like(self, text_slice(value_text(self), start, end));
}

static inline Value buffer_like(Value self, const Buffer *buffer) {
    return value_if(!is_failed(buffer_value(buffer)), text_like(self, buffer_text(buffer)));
}

/* argument_text, but for a bytes when `self` is one. */
bool argument_like(Vm *vm, Value self, Value argument, Text *out);

/* `argument`, escaped if `self` is Markup. */
Value escaped_for(Vm *vm, Value self, Value argument);

/* The number of units, and the byte offset of unit `index`, which is at most that number. In a
 * loop over a long str, each costs only the distance from the last call. */
size_t text_count(Vm *vm, Value self);
size_t text_offset(Vm *vm, Value self, size_t index);

/* The offset of the last `needle` in `text`, or TEXT_NOT_FOUND. */
size_t text_find_last(Vm *vm, Text text, Text needle);

/* Adds \xhh, \uhhhh or \Uhhhhhhhh. buffer_add_escape prefers \n, \r, \t, and \' for printable
 * ASCII. */
void buffer_add_hex_escape(Buffer *out, uint32_t character);
void buffer_add_escape(Buffer *out, uint32_t character);

typedef enum { ESCAPES_STR, ESCAPES_BYTES, ESCAPES_JINJA } EscapeDialect;

/* Adds `body` with its backslash escapes decoded. A malformed one is a UnicodeDecodeError. */
bool buffer_add_unescaped(Buffer *out, Text body, EscapeDialect dialect);

/* Whether there are units, and all of them belong to a class. */
Value text_is_all(Vm *vm, Value self, bool (*belongs)(uint32_t));

Value str_casefold(Vm *vm, Value str);

#endif

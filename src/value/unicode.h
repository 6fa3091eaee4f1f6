/* Characters, classified as Python 3.11 does. Every Text here is valid UTF-8 unless it says not. */
#ifndef AIRPACT_VALUE_UNICODE_H
#define AIRPACT_VALUE_UNICODE_H

#include <stdint.h>

#include "base/text.h"

enum { UNICODE_FIRST_NON_ASCII = 0x80, UNICODE_LAST = 0x10FFFF };

/* The offset of the first byte that is not valid UTF-8, or TEXT_NOT_FOUND. */
size_t unicode_find_invalid(Text bytes);

static inline bool unicode_is_valid(Text bytes) {
    return unicode_find_invalid(bytes) == TEXT_NOT_FOUND;
}

/* The number of characters. */
size_t unicode_length(Text text);

/* The byte offset of character `index`, or text.length when there are too few. */
size_t unicode_offset(Text text, size_t index);

/* The character that starts, or ends, at `*offset`, which moves over it. There must be one. */
uint32_t unicode_next(Text text, size_t *offset);
uint32_t unicode_previous(Text text, size_t *offset);

bool unicode_is_space(uint32_t character); /* str.isspace, and \s in a regular expression */
bool unicode_is_line_break(uint32_t character);
bool unicode_is_alpha(uint32_t character);
bool unicode_is_decimal(uint32_t character); /* \d */
bool unicode_is_digit(uint32_t character);
bool unicode_is_numeric(uint32_t character);
bool unicode_is_alnum(uint32_t character);
bool unicode_is_word(uint32_t character); /* \w */
bool unicode_is_printable(uint32_t character);
bool unicode_starts_identifier(uint32_t character);
bool unicode_continues_identifier(uint32_t character);
bool unicode_is_identifier(Text text);

/* Without whitespace at the start, the end, or both. */
Text unicode_strip_start(Text text);
Text unicode_strip_end(Text text);
Text unicode_strip(Text text);

#endif

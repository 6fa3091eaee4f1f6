/* UTF-8 and character classes, by libunistring, with Python's definitions on top. */
#include "value/unicode.h"

#include <unictype.h>
#include <unistr.h>

static bool is_ascii(uint32_t character) {
    return character < UNICODE_FIRST_NON_ASCII;
}

size_t unicode_find_invalid(Text bytes) {
    const uint8_t *start = (const uint8_t *)bytes.data;
    const uint8_t *invalid = bytes.length ? u8_check(start, bytes.length) : NULL;
    return invalid ? (size_t)(invalid - start) : TEXT_NOT_FOUND;
}

size_t unicode_length(Text text) {
    size_t count = 0;
    for (size_t at = 0; at < text.length; at++) {
        count += !continues_character(text.data[at]);
    }
    return count;
}

size_t unicode_offset(Text text, size_t index) {
    size_t at = 0;
    while (at < text.length && !(!continues_character(text.data[at]) && index-- == 0)) {
        at++;
    }
    return at;
}

uint32_t unicode_next(Text text, size_t *offset) {
    ucs4_t character;
    *offset +=
        (size_t)u8_mbtouc(&character, (const uint8_t *)text.data + *offset, text.length - *offset);
    return character;
}

uint32_t unicode_previous(Text text, size_t *offset) {
    do {
        --*offset;
    } while (*offset && continues_character(text.data[*offset]));
    return unicode_next(text, &(size_t){*offset});
}

bool unicode_is_space(uint32_t character) {
    if (is_ascii(character)) {
        return (character >= '\t' && character <= '\r') ||
               (character >= '\x1c' && character <= ' ');
    }
    return uc_is_property_white_space(character);
}

bool unicode_is_line_break(uint32_t character) {
    enum { NEXT_LINE = 0x85, LINE_SEPARATOR = 0x2028, PARAGRAPH_SEPARATOR = 0x2029 };
    return (character >= '\n' && character <= '\r') ||
           (character >= '\x1c' && character <= '\x1e') || character == NEXT_LINE ||
           character == LINE_SEPARATOR || character == PARAGRAPH_SEPARATOR;
}

bool unicode_is_alpha(uint32_t character) {
    if (is_ascii(character)) {
        return (character | ('a' - 'A')) - 'a' <= 'z' - 'a';
    }
    return uc_is_general_category(character, UC_CATEGORY_L);
}

bool unicode_is_decimal(uint32_t character) {
    return is_ascii(character) ? character - '0' <= '9' - '0' : uc_decimal_value(character) >= 0;
}

bool unicode_is_digit(uint32_t character) {
    return uc_digit_value(character) >= 0;
}

bool unicode_is_numeric(uint32_t character) {
    /* Their values are in the Unihan database, which libunistring leaves out. */
    static const char HAN_NUMERALS[] = "㐅㒃㠪㭍一七万三九二五亖亿什仟仨伍佰億兆兩八六十千"
                                       "卄卅卌叁参參叄四壱壹幺廾廿弌弍弎弐拾捌柒漆玖百肆萬"
                                       "貮貳贰阡陆陌陸零𠀁𠁤𠃢𠄡𠤪𠦃𠦌𠦜𠫪𠫽𠬙𢎐𢦘𣬛𦉭";
    return uc_numeric_value(character).denominator != 0 ||
           (!is_ascii(character) && u8_strchr((const uint8_t *)HAN_NUMERALS, character));
}

bool unicode_is_alnum(uint32_t character) {
    return unicode_is_alpha(character) ||
           (is_ascii(character) ? unicode_is_decimal(character) : unicode_is_numeric(character));
}

bool unicode_is_word(uint32_t character) {
    return character == '_' || unicode_is_alnum(character);
}

bool unicode_is_printable(uint32_t character) {
    if (is_ascii(character)) {
        return character >= ' ' && character <= '~';
    }
    return !uc_is_general_category(character, UC_CATEGORY_C) &&
           !uc_is_general_category(character, UC_CATEGORY_Z);
}

bool unicode_starts_identifier(uint32_t character) {
    return is_ascii(character) ? character == '_' || unicode_is_alpha(character)
                               : uc_is_property_xid_start(character);
}

bool unicode_continues_identifier(uint32_t character) {
    return is_ascii(character) ? unicode_is_word(character)
                               : uc_is_property_xid_continue(character);
}

bool unicode_is_identifier(Text text) {
    size_t at = 0;
    bool is_valid = text.length && unicode_starts_identifier(unicode_next(text, &at));
    while (is_valid && at < text.length) {
        is_valid = unicode_continues_identifier(unicode_next(text, &at));
    }
    return is_valid;
}

Text unicode_strip_start(Text text) {
    size_t start = 0;
    for (size_t at = 0; at < text.length && unicode_is_space(unicode_next(text, &at));) {
        start = at;
    }
    return start ? text_from(text, start) : text;
}

Text unicode_strip_end(Text text) {
    for (size_t at = text.length; at && unicode_is_space(unicode_previous(text, &at));) {
        text.length = at;
    }
    return text;
}

Text unicode_strip(Text text) {
    return unicode_strip_end(unicode_strip_start(text));
}

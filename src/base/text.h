/* Length-carrying strings. A Text borrows its bytes, may hold NUL and is not NUL-terminated. */
#ifndef AIRPACT_BASE_TEXT_H
#define AIRPACT_BASE_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    const char *data;
    size_t length;
} Text;

#define TEXT(literal) ((Text){"" literal, sizeof(literal) - 1})
#define UTF8_BOM TEXT("\xEF\xBB\xBF")
#define TEXT_NOT_FOUND ((size_t)-1)
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* -1, 0 or 1, as `left` is less than, equal to or greater than `right`. */
#define THREE_WAY(left, right) (((left) > (right)) - ((left) < (right)))

/* The two arguments that "%.*s" takes. */
#define TEXT_ARG(text) (int)(text).length, (text).data

static inline Text text_of(const char *string) {
    return (Text){string, strlen(string)};
}

static inline Text text_slice(Text text, size_t start, size_t end) {
    return (Text){text.data + start, end - start};
}

static inline Text text_from(Text text, size_t start) {
    return text_slice(text, start, text.length);
}

static inline bool text_equal(Text a, Text b) {
    return a.length == b.length && (a.length == 0 || memcmp(a.data, b.data, a.length) == 0);
}

static inline bool text_is(Text text, const char *string) {
    return text_equal(text, text_of(string));
}

/* text_is for searching a table of names, which nearly all differ in their first two bytes.
 * `name` must not be empty. */
static inline bool text_is_name(Text text, const char *name) {
    return text.length > 0 && name[0] == text.data[0] &&
           (text.length == 1 || name[1] == text.data[1]) && text_is(text, name);
}

/* Whether the bytes of `part` are among those of `whole`, by their addresses. */
static inline bool text_lies_within(Text part, Text whole) {
    uintptr_t offset = (uintptr_t)part.data - (uintptr_t)whole.data;
    return offset <= whole.length && part.length <= whole.length - offset;
}

/* The byte at `offset`, or NUL past the end. */
static inline char text_byte(Text text, size_t offset) {
    return (char)(offset < text.length ? text.data[offset] : '\0');
}

static inline bool text_has_byte(Text text, char byte) {
    return text.length > 0 && memchr(text.data, byte, text.length) != NULL;
}

/* Whether a byte or a code point is one of the characters of `ascii`. NUL never is. */
static inline bool is_among(int64_t symbol, const char *ascii) {
    return symbol > 0 && symbol <= INT8_MAX && strchr(ascii, (int)symbol) != NULL;
}

/* Whether `byte` is in the middle of a character of UTF-8. */
static inline bool continues_character(char byte) {
    return ((uint8_t)byte & 0xC0) == 0x80;
}

typedef struct {
    char bytes[sizeof "18446744073709551615"];
} DigitRoom;

/* The decimal digits of `number`, written in `room`. Several times as fast as printf. */
static inline Text text_of_number(uint64_t number, DigitRoom *room) {
    size_t start = sizeof room->bytes;
    do {
        room->bytes[--start] = (char)('0' + number % 10);
        number /= 10;
    } while (number);
    return (Text){room->bytes + start, sizeof room->bytes - start};
}

bool text_starts_with(Text text, Text prefix);
bool text_ends_with(Text text, Text suffix);

/* Orders by bytes, which for UTF-8 is the order of code points. */
int text_compare(Text a, Text b);

/* The byte offset of the first `needle` at or after `start`, or TEXT_NOT_FOUND. */
size_t text_find(Text text, Text needle, size_t start);

static inline bool text_has(Text text, const char *part) {
    return text_find(text, text_of(part), 0) != TEXT_NOT_FOUND;
}

/* `text` less the byte order mark that some editors put first. */
Text without_bom(Text text);

/* Finds `word` among the space-separated `words`, which may be NULL. Each of those is read up to
 * the first of the bytes `endings`. Gives what follows it there, or NULL. */
const char *text_after_word(Text word, const char *words, const char *endings);

static inline bool text_is_one_of(Text word, const char *words) {
    return text_after_word(word, words, " ") != NULL;
}

#endif

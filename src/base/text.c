/* Byte-wise searches and comparisons of Text. */
#include "base/text.h"

bool text_starts_with(Text text, Text prefix) {
    return text.length >= prefix.length && text_equal(text_slice(text, 0, prefix.length), prefix);
}

bool text_ends_with(Text text, Text suffix) {
    return text.length >= suffix.length &&
           text_equal(text_from(text, text.length - suffix.length), suffix);
}

int text_compare(Text a, Text b) {
    size_t shared = a.length < b.length ? a.length : b.length;
    int order = shared ? memcmp(a.data, b.data, shared) : 0;
    return order ? order : THREE_WAY(a.length, b.length);
}

size_t text_find(Text text, Text needle, size_t start) {
    if (start > text.length || needle.length > text.length - start) {
        return TEXT_NOT_FOUND;
    }
    if (needle.length == 0) {
        return start;
    }
    const char *found = memmem(text.data + start, text.length - start, needle.data, needle.length);
    return found ? (size_t)(found - text.data) : TEXT_NOT_FOUND;
}

Text without_bom(Text text) {
    return text_starts_with(text, UTF8_BOM) ? text_from(text, UTF8_BOM.length) : text;
}

bool text_is_one_of(Text word, const char *words) {
    while (words && *words) {
        const char *end = strchrnul(words, ' ');
        if (text_equal(word, (Text){words, (size_t)(end - words)})) {
            return true;
        }
        words = *end ? end + 1 : end;
    }
    return false;
}

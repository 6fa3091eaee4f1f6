/* Byte-wise searches and comparisons of Text. */
#include "base/text.h"

#include "base/scan.h"

enum { QUICK_TRIES = 4 };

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
    /* memmem first fills a table, which takes longer than most searches do. */
    size_t stop = text.length - needle.length + 1;
    for (int tries = 0; tries < QUICK_TRIES; tries++, start++) {
        const char *first = memchr(text.data + start, needle.data[0], stop - start);
        if (!first) {
            return TEXT_NOT_FOUND;
        }
        start = (size_t)(first - text.data);
        if (memcmp(first, needle.data, needle.length) == 0) {
            return start;
        }
    }
    const char *found = memmem(text.data + start, text.length - start, needle.data, needle.length);
    return found ? (size_t)(found - text.data) : TEXT_NOT_FOUND;
}

Text without_bom(Text text) {
    return text_starts_with(text, UTF8_BOM) ? text_from(text, UTF8_BOM.length) : text;
}

const char *text_after_word(Text word, const char *words, const char *endings) {
    Text all = words ? text_of(words) : TEXT("");
    char first = (char)(word.length ? word.data[0] : ' ');
    for (size_t at = 0; at < all.length; at = scan_for_word(all, first, at)) {
        const char *listed = words + at;
        if (listed[0] == first && (word.length < 2 || listed[1] == word.data[1]) &&
            text_equal(word, (Text){listed, strcspn(listed, endings)})) {
            return listed + word.length;
        }
    }
    return NULL;
}

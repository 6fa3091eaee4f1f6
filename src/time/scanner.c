/* Scanning ASCII, with no regard to the locale. */
#include "time/scanner.h"

#include <glib.h>

size_t scanner_digits(const Scanner *scanner, size_t most) {
    size_t count = 0;
    while (count < most && g_ascii_isdigit(scanner_peek(scanner, count))) {
        count++;
    }
    return count;
}

bool scan_byte(Scanner *scanner, char byte) {
    bool found = !scanner_done(scanner) && scanner_peek(scanner, 0) == byte;
    scanner->at += found;
    return found;
}

bool scan_one_of(Scanner *scanner, const char *bytes) {
    char next = scanner_peek(scanner, 0);
    return is_among(next, bytes) && scan_byte(scanner, next);
}

bool scan_word(Scanner *scanner, Text word) {
    for (size_t i = 0; i < word.length; i++) {
        if (g_ascii_tolower(scanner_peek(scanner, i)) != g_ascii_tolower(word.data[i])) {
            return false;
        }
    }
    scanner->at += word.length;
    return true;
}

bool scan_name(Scanner *scanner, const char *const *names, int count, size_t letters, int *index) {
    for (int i = 0; i < count; i++) {
        if (scan_word(scanner, (Text){names[i], letters ? letters : strlen(names[i])})) {
            *index = i;
            return true;
        }
    }
    return false;
}

bool scan_number(Scanner *scanner, size_t least, size_t most, int *number) {
    size_t count = scanner_digits(scanner, most);
    if (count < least) {
        return false;
    }
    *number = 0;
    for (size_t i = 0; i < count; i++) {
        *number = *number * 10 + (scanner->text.data[scanner->at++] - '0');
    }
    return true;
}

bool scan_fraction(Scanner *scanner, size_t most, int *microseconds) {
    size_t count = scanner_digits(scanner, most);
    if (count == 0) {
        return false;
    }
    *microseconds = 0;
    for (size_t i = 0; i < 6; i++) {
        *microseconds = *microseconds * 10 + (i < count ? scanner_peek(scanner, i) - '0' : 0);
    }
    scanner->at += count;
    return true;
}

bool scan_sign(Scanner *scanner, int *sign) {
    bool negative = scanner_peek(scanner, 0) == '-';
    if (!scan_one_of(scanner, "+-")) {
        return false;
    }
    *sign = negative ? -1 : 1;
    return true;
}

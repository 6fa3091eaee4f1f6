/* A cursor over text, for the parsers of dates and zone rules. Each scan_ function says whether it
 * found what it looks for, and moves only if it did. */
#ifndef AIRPACT_TIME_SCANNER_H
#define AIRPACT_TIME_SCANNER_H

#include "base/text.h"

typedef struct {
    Text text;
    size_t at;
} Scanner;

static inline bool scanner_done(const Scanner *scanner) {
    return scanner->at >= scanner->text.length;
}

/* The byte `ahead` of the cursor, or NUL past the end. */
static inline char scanner_peek(const Scanner *scanner, size_t ahead) {
    return text_byte(scanner->text, scanner->at + ahead);
}

/* How many ASCII digits follow, counting no further than `most`. */
size_t scanner_digits(const Scanner *scanner, size_t most);

bool scan_byte(Scanner *scanner, char byte);
bool scan_one_of(Scanner *scanner, const char *bytes);

/* An ASCII word, in any case. */
bool scan_word(Scanner *scanner, Text word);

/* The first `letters` letters of one of `names`, or the whole name when `letters` is 0. */
bool scan_name(Scanner *scanner, const char *const *names, int count, size_t letters, int *index);

/* From `least` to `most` digits, as many as there are. `most` is at most 9. */
bool scan_number(Scanner *scanner, size_t least, size_t most, int *number);

/* The digits after a decimal point, at most `most`. Those past the sixth are dropped. */
bool scan_fraction(Scanner *scanner, size_t most, int *microseconds);

/* A plus or a minus, as 1 or -1. */
bool scan_sign(Scanner *scanner, int *sign);

#endif

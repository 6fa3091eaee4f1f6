/* Nearest words by edit distance, where swapping two neighbours counts as one edit. */
#include "support/spelling.h"

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum { LONGEST_WORD = 255, ROWS_KEPT = 3 };

static int lower(char byte) {
    return byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte;
}

/* It gives `limit` once the distance is sure to be no less. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length,
                            size_t limit) {
    uint16_t rows[ROWS_KEPT][LONGEST_WORD + 1] = {{0}};
    for (size_t j = 0; j <= b_length; j++) {
        rows[0][j] = (uint16_t)j;
    }
    for (size_t i = 1; i <= a_length; i++) {
        uint16_t *row = rows[i % ROWS_KEPT];
        const uint16_t *above = rows[(i - 1) % ROWS_KEPT];
        size_t least = row[0] = (uint16_t)i;
        for (size_t j = 1; j <= b_length; j++) {
            bool same = lower(a[i - 1]) == lower(b[j - 1]);
            row[j] = MIN(MIN(above[j], row[j - 1]) + 1, above[j - 1] + !same);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                row[j] = MIN(row[j], rows[(i - 2) % ROWS_KEPT][j - 2] + 1);
            }
            least = MIN(least, row[j]);
        }
        if (least >= limit) {
            return limit;
        }
    }
    return rows[a_length % ROWS_KEPT][b_length];
}

const char *nearest_word(const char *word, const char *const *known) {
    size_t length = strnlen(word, LONGEST_WORD);
    size_t best = length / 3 + 2;
    const char *nearest = NULL;
    for (; *known; known++) {
        size_t known_length = strnlen(*known, LONGEST_WORD);
        if (MAX(length, known_length) - MIN(length, known_length) >= best) {
            continue;
        }
        size_t distance = edit_distance(word, length, *known, known_length, best);
        if (distance < best && distance < length) {
            best = distance;
            nearest = *known;
        }
    }
    return nearest;
}

char *spelling_hint(const char *word, const char *const *known) {
    const char *nearest = nearest_word(word, known);
    if (nearest) {
        return g_strdup_printf("did you mean '%s'?", nearest);
    }
    g_autofree char *all = g_strjoinv(", ", (char **)known);
    return g_strconcat("expected one of: ", all, NULL);
}

void common_ends(Text a, Text b, size_t *head, size_t *tail) {
    size_t shorter = MIN(a.length, b.length);
    *head = *tail = 0;
    while (*head < shorter && a.data[*head] == b.data[*head]) {
        ++*head;
    }
    while (*head + *tail < shorter &&
           a.data[a.length - 1 - *tail] == b.data[b.length - 1 - *tail]) {
        ++*tail;
    }
}

/* Splitting text into runs of like characters: words and what lies between them. */
#ifndef AIRPACT_JINJA_FILTERS_RUNS_H
#define AIRPACT_JINJA_FILTERS_RUNS_H

#include "value/unicode.h"

/* The end of the run of characters at `start` for which `belongs` gives `expected`. */
static inline size_t run_end(Text text, size_t start, bool (*belongs)(uint32_t), bool expected) {
    size_t end = start;
    for (size_t next = end; end < text.length && belongs(unicode_next(text, &next)) == expected;) {
        end = next;
    }
    return end;
}

#endif

/* A bash command as bash would read it, found without running anything.
 *
 * Two commands that give their programs the same arguments read the same, however they are quoted:
 *
 *     A='1' ls "a b" \c *.tmp '' >$out   reads   A=1 [ls] ['a b'] [c] [*.tmp] [] > [${out}]
 *
 * The inside of ${ } and of arithmetic is kept as it is spelt, so there the reading can only err
 * towards a difference. */
#ifndef AIRPACT_JUDGE_ARGUMENTS_READING_H
#define AIRPACT_JUDGE_ARGUMENTS_READING_H

#include <glib.h>

#include "base/text.h"

/* What a reading counts, so that a difference between two can be named. */
typedef enum {
    COUNT_OPERATORS,
    COUNT_EXPANSIONS,
    COUNT_TILDES,
    COUNT_PATTERNS,
    COUNT_WORDS,
    COUNT_EMPTY_WORDS,
    COUNT_QUOTES, /* quotes and backslashes that reach a program as text */
    COUNT_KINDS,
} Count;

typedef struct {
    GPtrArray *lines; /* a string for each line that holds more than a comment, and each heredoc */
    size_t counts[COUNT_KINDS];
} Reading;

/* Any text has a reading, even if bash would find a syntax error in it. The caller clears it. */
Reading read_command(Text command);

void reading_clear(Reading *reading);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reading, reading_clear)

#endif

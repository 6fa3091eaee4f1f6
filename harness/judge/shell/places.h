/* Where each value stands in Airflow's bash command, as bash would read the author's own text.
 *
 * This folder shares no code with the runtime's quoter, so that one mistake cannot be in both. */
#ifndef AIRPACT_JUDGE_SHELL_PLACES_H
#define AIRPACT_JUDGE_SHELL_PLACES_H

#include "target/observation.h"

#define WORD_BREAKS " \t\n;&|<>()"
#define WORD_CHARACTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_"
#define PLAIN_CHARACTERS WORD_CHARACTERS "@%+=:./-"

typedef enum {
    QUOTING_NONE,
    QUOTING_SINGLE,
    QUOTING_DOUBLE,
    QUOTING_ANSI,    /* $'...' */
    QUOTING_HEREDOC, /* its body, where $ and ` expand */
    QUOTING_VERBATIM /* the body of a heredoc whose end marker is quoted */
} Quoting;

typedef struct {
    size_t start, end; /* in the command; it takes in a backslash that is text before it */
    Quoting quoting;
    bool unquotable; /* no escaping is safe for this value here */
    bool is_script;  /* it is the whole script of an inner shell: the author means it to run */
} MarkedValue;

/* Whether `text` is not empty, and has only these `characters`. */
bool consists_of(Text text, const char *characters);

/* How many bytes at the start of `text` may be part of a variable's name. */
size_t name_length(Text text);

static inline bool is_number(Text text) {
    return consists_of(text, G_CSET_DIGITS);
}

/* Whether bash reads it as one word of plain text, however often it reads it. */
static inline bool is_harmless(Text text) {
    return consists_of(text, PLAIN_CHARACTERS);
}

/* Fills in the MarkedValues of `command`, which are in order and have only a start and an end. */
void place_values(Text command, GArray *values);

/* The MarkedValues of a bash answer, each the whole output of a tag: as they were recorded, and
 * placed. The caller frees the array. */
GArray *recorded_marks(const Observation *answer);
GArray *marked_values(const Observation *answer);

#endif

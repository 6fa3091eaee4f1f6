/* Where each value stands in Airflow's bash command, as bash would read the author's own text.
 *
 * This folder shares no code with the runtime's quoter, so that one mistake cannot be in both. */
#ifndef AIRPACT_JUDGE_SHELL_PLACES_H
#define AIRPACT_JUDGE_SHELL_PLACES_H

#include "support/json.h"

#define WORD_BREAKS " \t\n;&|<>()"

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
} MarkedValue;

/* The MarkedValues of a bash answer, in order. The caller frees the array. */
GArray *marked_values(const json_t *answer);

bool has_unquotable_value(const json_t *answer);

#endif

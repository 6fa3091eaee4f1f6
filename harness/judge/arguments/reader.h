/* What the two halves of the reader share: reading.c knows commands, and quotes.c words. */
#ifndef AIRPACT_JUDGE_ARGUMENTS_READER_H
#define AIRPACT_JUDGE_ARGUMENTS_READER_H

#include "judge/arguments/word.h"

typedef struct {
    const char *rest; /* the text that is still to be read */
    int depth;        /* of substitutions */
    Reading *reading; /* whose counts grow */
} Reader;

/* Moves past `text` if that comes next. */
static inline bool reader_takes(Reader *reader, const char *text) {
    size_t length = strlen(text);
    bool is_next = strncmp(reader->rest, text, length) == 0;
    reader->rest += is_next ? length : 0;
    return is_next;
}

/* Reads up to the next bare blank or operator. */
void read_word(Reader *reader, Word *word);

/* Reads all that is left as the body of a heredoc whose marker is not quoted. */
void read_heredoc_text(Reader *reader, Word *word);

/* Copies, as they are spelt, the bracket that comes next and all up to its partner. */
void copy_bracketed(Reader *reader, GString *out);

/* Appends "(...)" with the reading of the commands up to a `)` of no other use, or to the end. */
void read_substitution(Reader *reader, GString *out);

#endif

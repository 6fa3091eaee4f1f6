/* One word of a bash command, and the one spelling that all words with its meaning share. */
#ifndef AIRPACT_JUDGE_ARGUMENTS_WORD_H
#define AIRPACT_JUDGE_ARGUMENTS_WORD_H

#include "judge/arguments/reading.h"

typedef enum {
    BYTE_BARE = 'b',
    BYTE_QUOTED = 'q',
    BYTE_ACTIVE = 'a', /* bash acts on it: a part of an expansion or a pattern */
    BYTE_QUOTE = '"',  /* stands for an opening quote, which counts even if it encloses nothing */
} ByteKind;

/* What bash does with the bare characters of a word. */
typedef enum { WORD_EXPANDED, WORD_UNSPLIT, WORD_HERE_STRING, WORD_REGEX } WordUse;

/* `kinds` has a ByteKind for each byte of `text`. */
typedef struct {
    GString *text;
    GString *kinds;
} Word;

Word word_new(void);
void word_clear(Word *word);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Word, word_clear)

void word_add(Word *word, Text text, ByteKind kind);

/* Whether it has no quotes and is one of the space-separated `names`. */
bool word_is_bare(const Word *word, const char *names);

/* Whether it starts as NAME=, NAME+= or NAME[...]=. */
bool word_is_assignment(const Word *word);

/* Finds the patterns and tildes of `word`, counts them in `reading`, and appends its spelling:
 * quotes stand only around text that needs them. */
void word_spell(Word *word, WordUse use, Reading *reading, GString *out);

#endif

/* Which values bash reads a second time as code, although the author quoted them well: in a script
 * for an inner shell, or through a variable. places.c tells this part what it reads. */
#ifndef AIRPACT_JUDGE_SHELL_SCRIPTS_H
#define AIRPACT_JUDGE_SHELL_SCRIPTS_H

#include "judge/shell/places.h"

/* A stretch of the command, and the values in it. */
typedef struct {
    size_t start, end;
    size_t first_value, end_value;
} Word;

typedef struct Scripts Scripts;

/* It borrows both, and sets flags in `values`. */
Scripts *scripts_new(Text command, GArray *values);

/* The Words of a pipeline, among which each | and <<< is one. Says whether a shell in it takes its
 * script from standard input. */
bool scripts_note_pipeline(Scripts *scripts, const GArray *words);

/* What a shell gets as standard input: a heredoc's body. */
void scripts_note_input(Scripts *scripts, Word body);

/* Arithmetic, where bash evaluates every variable that is named. */
void scripts_note_arithmetic(Scripts *scripts, Word expression);

/* Follows the variables, and frees `scripts`. */
void scripts_finish(Scripts *scripts);

#endif

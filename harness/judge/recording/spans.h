/* Answers with spans that vary: making one from two runs, and checking one against a third. Such an
 * answer has "varies": true, and only there is a placeholder's marker more than text. */
#ifndef AIRPACT_JUDGE_RECORDING_SPANS_H
#define AIRPACT_JUDGE_RECORDING_SPANS_H

#include "judge/recording.h"

/* A set of PLACEHOLDER_FORMS, a bit each. */
typedef unsigned Forms;

Forms forms_of_kind(const char *kind);

/* The answer that stands for both of these sound ones, with a marker for each span that differs.
 * NULL if they differ in a way that the `allowed` forms don't cover. Adds to `*used`. The caller
 * owns the result. */
json_t *answers_merge(json_t *first, json_t *second, Forms allowed, Forms *used);

/* What stands for an answer that no placeholder covers. It agrees with every other. */
json_t *answer_unsteady(void);

/* Whether `fresh` says what `recorded` does. Messages don't count. */
bool answers_agree(const json_t *recorded, const json_t *fresh);

#endif

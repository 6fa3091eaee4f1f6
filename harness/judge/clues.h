/* What one differing result says about where its fault lies. */
#ifndef AIRPACT_JUDGE_CLUES_H
#define AIRPACT_JUDGE_CLUES_H

#include "judge/difference.h"
#include "judge/run.h"

/* It owns its sets of words, and its text. */
typedef struct {
    GHashTable *uses;       /* all of the scenario's: see corpus/uses.h */
    GHashTable *focus;      /* those that the error or the first differing tag points at */
    bool is_focus_sure;     /* the fault cannot lie in a tag that is not in focus */
    GHashTable *signs;      /* how the outcomes differ, as words such as "differs:quotes" */
    char *failure;          /* the target's error or refusal, less its particulars; or NULL */
    char *error_type;       /* NULL unless the target's task failed */
    GHashTable *breach;     /* the rule that is broken, as "rule:2"; or empty */
    bool renders_otherwise; /* without it, there is no focus, sign or failure */
    bool is_refusal;
    Harm harm;
} Clues;

/* The caller clears them. */
Clues clues_of(const Difference *difference);

void clues_clear(Clues *clues);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Clues, clues_clear)

#endif

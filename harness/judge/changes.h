/* What is new, changed, fixed and gone between two runs. It borrows from both. */
#ifndef AIRPACT_JUDGE_CHANGES_H
#define AIRPACT_JUDGE_CHANGES_H

#include "judge/run.h"

/* In the order in which they are shown. */
typedef enum { CHANGE_NEW, CHANGE_CHANGED, CHANGE_FIXED, CHANGE_GONE, CHANGE_NONE } ChangeKind;

typedef struct {
    ChangeKind kind;
    const Result *before; /* NULL when the earlier run lacks it */
    const Result *after;  /* NULL when it is gone */
} Change;

static inline const Result *latest_result(const Change *change) {
    return change->after ? change->after : change->before;
}

/* An array of Change, which the caller frees: by kind, and silent ones first within a kind. With no
 * `earlier` run, the known gaps stand for it. */
GArray *changes_since(const Run *earlier, const Run *run);

size_t count_changes(const GArray *changes, ChangeKind kind);

/* The changes of one kind that have one root cause. */
typedef struct {
    ChangeKind kind;
    const Result *failing; /* the most harmful of their results; NULL if none has a cause */
    GPtrArray *changes;    /* of const Change, never empty */
} ChangeGroup;

/* A list of ChangeGroup that borrows from `changes`: by kind, then by harm, then the largest. The
 * caller frees it. */
GPtrArray *group_changes(const GArray *changes);

#endif

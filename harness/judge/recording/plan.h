/* What `record` has to do for a corpus, found out before any process starts. */
#ifndef AIRPACT_JUDGE_RECORDING_PLAN_H
#define AIRPACT_JUDGE_RECORDING_PLAN_H

#include "corpus/corpus.h"
#include "judge/recording/live_case.h"

typedef enum {
    PLAN_CHANGED, /* ask the selected cases that are new or changed */
    PLAN_ALL,     /* ask every selected case */
    PLAN_CHECK,   /* ask the selected cases that are recorded as they are now */
} PlanKind;

/* A recorded case that is gone from its file, or whose file is gone. */
typedef struct {
    RecordingFile *recording;
    char *slug;
} Orphan;

/* It borrows the corpus's cases and owns the rest. */
typedef struct {
    GPtrArray *recordings; /* of RecordingFile */
    GPtrArray *to_ask;     /* of LiveCase, in the corpus's order */
    GPtrArray *unrecorded; /* of LiveCase: those that PLAN_CHECK leaves out */
    GArray *orphans;
    size_t selected; /* cases */
} Plan;

/* Fails on a damaged recording, unless it is PLAN_ALL's to replace. */
Plan *plan_new(const Corpus *corpus, const char *version, PlanKind kind, GError **error);
void plan_free(Plan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Plan, plan_free)

/* Gives `versions` to each recording that has a case to ask. Where that changes its header, every
 * case that it holds is asked again, so that the header is true of them all. */
void plan_adopt_versions(Plan *plan, json_t *versions);

#endif

/* The strict report: what turning on StrictUndefined would do to a target, found by comparing a
 * strict run with a lenient one. A report owns all that it points to, so it outlives both runs. */
#ifndef AIRPACT_ANALYSIS_STRICT_REPORT_H
#define AIRPACT_ANALYSIS_STRICT_REPORT_H

#include "judge/run.h"

/* The lists into which results are sorted. */
typedef enum {
    STRICT_BLOCKERS, /* Airflow renders them, and the target would start to fail them */
    STRICT_GAINS,    /* silent today, and would fail as on Airflow */
    STRICT_UNCAUGHT, /* different from Airflow under either policy */
    STRICT_STOPPED,  /* users' tasks that are stopped under either policy, or not judged */
    STRICT_LIST_COUNT,
} StrictList;

/* The answer, or the first reason why it is "not ready". */
typedef enum {
    STRICT_HAS_BLOCKERS,
    STRICT_HAS_FAILURES, /* see `failing` below */
    STRICT_IN_DOUBT,     /* see `doubtful` below */
    STRICT_READY,
} StrictAnswer;

typedef struct {
    size_t results, blockers, gains, uncaught, unjudged;
} StrictCounts;

/* The counts for one type of run on one path. */
typedef struct {
    const char *run_type;
    const char *path;
    StrictCounts counts;
} StrictRow;

/* The smallest result of a cause, in words. Those after `template` are NULL with nothing to say. */
typedef struct {
    const char *id;
    const char *file;
    int line;
    const char *template;
    const char *given;
    const char *airflow;
    const char *today;  /* what the target does under the lenient policy */
    const char *strict; /* and under the strict one, if that fails */
    const char *detail; /* only for users' tasks */
} StrictExample;

typedef struct {
    const char *dag;
    const char *task;
    const char *file;
    int line;
} StrictTask;

/* The results of one list that share a cause. */
typedef struct {
    const char *cause;
    size_t results;
    GArray *tasks; /* of StrictTask, each once; empty unless the cases are users' templates */
    StrictExample example;
} StrictFinding;

typedef struct {
    StrictAnswer answer;
    size_t failing;  /* results of users' templates that stop or differ under either policy */
    size_t doubtful; /* unjudged results of the corpus that may hide a blocker */
    StrictCounts total;
    GArray *rows;                        /* of StrictRow, with those of a run type together */
    GPtrArray *lists[STRICT_LIST_COUNT]; /* of StrictFinding, the largest first */
    const char *note;                    /* what the adapter did to be measured, or NULL */
    GStringChunk *strings;
} StrictReport;

/* Compares two runs that were both held to strict Airflow. `lenient` has at least the results that
 * did not execute in `strict`. With `by_task`, the cases are users' templates, and causes are
 * ranked by the tasks that they hit. The caller owns the report. Fails when no result was judged,
 * or none of those executed under either policy. */
StrictReport *strict_report_new(const Run *strict, const Run *lenient, bool by_task,
                                GError **error);

void strict_report_free(StrictReport *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(StrictReport, strict_report_free)

#endif

/* The strict report: what turning on StrictUndefined would do to a target, found by comparing a
 * strict run with a lenient one. A report owns all that it points to, so it outlives both runs. */
#ifndef AIRPACT_ANALYSIS_STRICT_REPORT_H
#define AIRPACT_ANALYSIS_STRICT_REPORT_H

#include "corpus/case.h"
#include "judge/run.h"

/* The lists into which results are sorted. */
typedef enum {
    STRICT_BLOCKERS, /* Airflow renders them, and the strict policy makes the target fail them */
    /* Each blocker is in one of the next three too. */
    STRICT_RIGHT_TODAY, /* it would break */
    STRICT_WRONG_TODAY, /* it would become loud */
    STRICT_FAILS_TODAY, /* its path is strict already */
    STRICT_GAINS,       /* silent today, and would fail as on Airflow */
    STRICT_UNCAUGHT,    /* different from Airflow under either policy */
    STRICT_STOPPED,     /* users' tasks that are stopped under either policy, or not judged */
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
    size_t right_today, wrong_today, fails_today; /* these add up to the blockers */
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
    const char *strict; /* and under the strict one, if that differs */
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

/* What to do, in the order in which it is recommended. */
typedef enum {
    STEP_MEND_RIGHT,    /* mend what is right today and would break */
    STEP_RESOLVE_DOUBT, /* find out why results could not be judged */
    STEP_MEND_STOPPED,  /* mend what stops users' tasks under either policy */
    STEP_WARN,          /* warn the authors of templates that Airflow fails too */
    STEP_TURN_ON,       /* which makes wrong results loud */
    STEP_MEND_LOUD,     /* mend those */
    STEP_MEND_FAILING,  /* mend what fails today */
    STEP_MEND_UNCAUGHT, /* mend what no policy changes */
} StrictAction;

typedef struct {
    StrictAction action;
    size_t results;  /* that it bears on */
    StrictList list; /* where their causes are */
    size_t leading;  /* how many causes, from the first, hold most of them; may be 0 */
    size_t covered;  /* the results of those causes */
} StrictStep;

typedef struct {
    StrictAnswer answer;
    bool is_strict_today; /* on every path that was run */
    bool is_selection;    /* only some of the corpus ran; whoever chose the cases sets it */
    bool executed_any;    /* under the strict policy */
    GArray *order;        /* of StrictStep */
    size_t failing;       /* results of users' templates that stop or differ under either policy */
    size_t doubtful;      /* unjudged results of the corpus that may hide a blocker */
    size_t refused; /* results that the target declares it refuses; they are in no other count */
    StrictCounts total;
    GArray *rows;                        /* of StrictRow, with those of a run type together */
    GPtrArray *lists[STRICT_LIST_COUNT]; /* of StrictFinding, the largest first */
    const char *note;                    /* what the adapter did to be measured, or NULL */
    GStringChunk *strings;
} StrictReport;

typedef struct {
    bool by_task; /* the cases are users' templates, so causes rank by the tasks that they hit */
    bool is_strict_today[PATH_COUNT];
    /* The error for an unknown name, interned, where the target can't be made lenient; or NULL. */
    const char *always_strict_error[PATH_COUNT];
} StrictSetup;

/* Compares two runs that were both held to strict Airflow. `lenient` has at least the results that
 * did not execute or pass in `strict`. The caller owns the report. Fails when no result was judged,
 * or none of those executed under either policy. */
StrictReport *strict_report_new(const Run *strict, const Run *lenient, StrictSetup setup,
                                GError **error);

void strict_report_free(StrictReport *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(StrictReport, strict_report_free)

#endif

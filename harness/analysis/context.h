/* The context matrix: each of Airflow's keys and members, as a target has it on each path. */
#ifndef AIRPACT_ANALYSIS_CONTEXT_H
#define AIRPACT_ANALYSIS_CONTEXT_H

#include "judge/probes.h"

/* How a target's reading of a name compares with Airflow's. Worst first. */
typedef enum {
    PARITY_OTHER_VALUE,
    PARITY_OTHER_TYPE,
    PARITY_MISSING,
    PARITY_UNPRINTABLE, /* it is there, but printing it fails */
    PARITY_UNJUDGED,    /* the target crashed, hung, or could not run the probe */
    PARITY_EXTRA,       /* only the target has it */
    PARITY_REFUSED,     /* it declares that it refuses such a task */
    PARITY_SAME,
} Parity;

enum { PARITY_COUNT = PARITY_SAME + 1 };

/* One name on one path. */
typedef struct {
    Parity parity;
    const char *target; /* its reading, masked and shortened; NULL if it is the same, or none */
} ContextCell;

typedef struct {
    const char *name;    /* "ds", "ti.try_number" */
    const char *airflow; /* its reading where the target first differs; NULL if it has none */
    Parity parity;       /* the worst of its cells */
    ContextCell cells[PATH_COUNT];
} ContextRow;

/* The keys on one kind of run, or the members of one object. */
typedef struct {
    ProbeSection section;
    const char *name;
    GPtrArray *rows;             /* of ContextRow, by name; never empty */
    size_t counts[PARITY_COUNT]; /* of rows */
} ContextGroup;

/* It owns all that it points to. */
typedef struct {
    GPtrArray *groups; /* of ContextGroup: the kinds of run and then the objects, each by name */
    size_t cells, refused; /* how many cells there are, and how many of them are refused */
    bool passed; /* every key is there, every probe was judged, and none reads differently */
    GStringChunk *strings;
} ContextMatrix;

/* Probes `target`, and compares it with that version of Airflow. The caller owns the result. */
ContextMatrix *context_matrix(const Target *target, const char *airflow, unsigned jobs,
                              GError **error);

void context_matrix_free(ContextMatrix *matrix);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ContextMatrix, context_matrix_free)

#endif

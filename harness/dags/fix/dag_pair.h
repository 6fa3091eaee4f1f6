/* Whether a DAG keeps its dates and its texts after some rewrites. Each function that tells gives
 * the reason why not, as a clause that belongs to the plan; or NULL. It changes no rewrite. */
#ifndef AIRPACT_DAGS_FIX_DAG_PAIR_H
#define AIRPACT_DAGS_FIX_DAG_PAIR_H

#include "dags/fix/proof.h"
#include "dags/upgrade/fields.h"
#include "dags/upgrade/runs.h"

/* One DAG, before and after. It owns only `runs`, which its maker frees. */
typedef struct {
    FixPlan *plan;
    const ProofOptions *options;
    const Dag *before, *after;
    Rewrite *schedule; /* that is being tried on it, or NULL */
    GArray *runs;      /* NULL until dag_pair_runs is called */
} DagPair;

/* One moment of one kind of run, in the three versions that must agree. */
typedef struct {
    WallRun old, kept; /* under the old release: before and after */
    WallRun moved;     /* under the new one, after; it has no release if there is no such run */
    bool is_first;     /* of its kind */
} SameRun;

/* The pair's own array of SameRun. */
const GArray *dag_pair_runs(DagPair *pair);

/* Why the new schedule does not give the old runs. */
const char *schedule_obstacle(DagPair *pair);

/* Why a field does not keep its text. `rewrites` are those in its own text, and may be none. */
const char *field_obstacle(DagPair *pair, const DagField *before, const DagField *after,
                           const GPtrArray *rewrites);

/* The same for a read by Python code that becomes an expression. Both are taken as templates. */
const char *stand_in_obstacle(DagPair *pair, DagField before, DagField after, Rewrite *rewrite);

/* "sql of task load in DAG orders", which belongs to the plan. */
const char *field_words(FixPlan *plan, const DagField *field);

#endif

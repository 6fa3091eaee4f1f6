/* One field, rendered for a comparison: in one run, under one release, with a trace.
 *
 * An opaque value is labelled with the values that it was computed from, so nothing that goes into
 * a call can change unseen. Clocks and random values are opaque, and are the same everywhere. */
#ifndef AIRPACT_DAGS_UPGRADE_RENDERING_H
#define AIRPACT_DAGS_UPGRADE_RENDERING_H

#include "dags/upgrade/fields.h"
#include "dags/upgrade/runs.h"
#include "dags/upgrade/trace.h"

typedef enum { BRANCHES_OF_RUN, BRANCHES_ALL } Branches;

/* Its texts and spans are in its own Vm. */
typedef struct {
    Observer observer; /* first, so that the walk's callbacks can get back to the Rendering */
    const DagField *field;
    const WallRun *run;
    Branches branches;
    Vm vm;
    SymbolicContext symbolic;
    Value secrets;     /* as secrets_take_params gives them */
    bool is_read_over; /* the rest of the path of a read by Python code tells nothing */

    Text text;
    GString *unprinted; /* the opaque values of its statements, of which `text` shows too little */
    Trace trace;
    GArray *faults;    /* of Span: where it fails, in any branch */
    Text error;        /* the first that is sure to be raised; empty if there is none */
    Text refusal;      /* why the engine gave up on it, or on a part; or empty */
    bool has_branches; /* that BRANCHES_ALL would open */
    bool reads_run;    /* it reads something that another kind of run may give otherwise */
    bool reads_dates;
    bool looks_back;       /* it reads a date of the last successful run */
    bool is_handled;       /* Python code expects what it reads to be missing, and it is */
    bool may_have_gaps;    /* as in PullMeaning */
    const char *handed_on; /* "ti" or "dag_run", if that is given to an opaque call; or NULL */
} Rendering;

/* It borrows `field` and `run`. The caller frees the result. */
Rendering *render_field(const DagField *field, const WallRun *run, Branches branches);
void rendering_free(Rendering *rendering);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Rendering, rendering_free)

/* A new copy of `text`, for people: with ⟨marks⟩, and with the field's secrets masked. */
char *rendering_show(const Rendering *rendering, Text text);

/* Whether the key or member, such as "dag_run.logical_date", is or holds a date of the run. */
bool is_run_date(const char *path);
bool is_run_id(const char *path);

/* Whether it is a key such as `prev_end_date_success`. */
bool is_date_of_last_success(Text name);

#endif

/* What an upgrade of Airflow does to a team's DAGs: each field, in the same runs, under both
 * releases. Every text here belongs to the DagComparison, and is ready to show: secrets are masked,
 * and what is known only at run time is between ⟨marks⟩. */
#ifndef AIRPACT_DAGS_UPGRADE_COMPARISON_H
#define AIRPACT_DAGS_UPGRADE_COMPARISON_H

#include "dags/symbolic/context.h"

/* Why a field changes. Each is one decision for the team. */
typedef enum {
    WHY_DATES_MOVE,          /* a cron string or a timedelta no longer has intervals */
    WHY_NO_DEFAULT_SCHEDULE, /* a DAG that names no schedule no longer runs daily */
    WHY_NO_LOGICAL_DATE,     /* the run has no dates */
    WHY_REMOVED_NAME,        /* a key or a member is gone */
    WHY_RUN_ID,
    WHY_PULL_WITHOUT_TASK_IDS,
    WHY_PULL_DEFAULT,
    WHY_PULL_OF_SEVERAL,
    WHY_PULL_OF_ANY_KEY,
    WHY_ENUM_PRINTS_CLASS,
    WHY_PROXY_OF_NONE, /* a `prev_*_success` key of a first run only stands for None */
    WHY_OTHER,
    WHY_COUNT,
} Why;

/* One field of one task, in one kind of run, for one cause. */
typedef struct {
    Location location; /* of what it reads; else of the field, or of the DAG */
    const char *dag;
    const char *task;  /* NULL if the change is the DAG's own */
    const char *field; /* for what Python code reads: its callback, python_callable or execute */
    RunKind run;
    const char *run_start; /* in ISO 8601; NULL if it is not known */
    bool fails;            /* or else it is silent */
    Why why;
    const char *reads; /* the key or member that is to blame, such as "ds"; may be empty */
    const char *old_text, *new_text;
    const char *fix;
    bool is_first_run; /* it shows if no earlier run has succeeded */
} FieldChange;

/* The changes that have one cause, and either all fail or are all silent. */
typedef struct {
    Why why;
    bool fails;
    const char *name;        /* "dates-move" */
    const char *title;       /* one line */
    const char *explanation; /* whole sentences */
    const FieldChange *changes;
    size_t change_count;
    size_t tasks, dags; /* that those are in */
} UpgradeGroup;

/* Something that could not be compared. */
typedef struct {
    Location location;
    const char *dag, *task, *field; /* each may be NULL */
    const char *reason, *fix;
    bool is_harmless; /* no change can hide in it, so it does not spoil the proof */
} NotCompared;

typedef struct {
    const Release *from, *to;
    const char *at;       /* the moment, in ISO 8601 */
    const char *pin_file; /* that `from` was read from, or NULL; set and owned by the caller */
    GArray *changes;      /* of FieldChange, in the order of the groups, and then by place */
    GArray *groups;       /* of UpgradeGroup, the silent ones first */
    GArray *not_checked;  /* of NotCompared, by place */
    size_t files, dags, tasks;
    size_t fields;       /* templates, and reads and pulls by Python code, that were compared */
    size_t dated_fields; /* those that need a manual run to be given a logical date, under `to` */
    bool is_vacuous;     /* nothing was compared */
    GStringChunk *strings;
} DagComparison;

typedef struct {
    const Release *from, *to;
    Timestamp at;       /* the runs are those of this moment */
    char *const *names; /* that templates may use beside Airflow's; may be NULL */
    char *const *paths; /* that the folder was read from */
} ComparisonOptions;

/* `folder` is read for the release `from`. The caller frees the result, which borrows nothing. */
DagComparison *compare_releases(const Folder *folder, const ComparisonOptions *options);
void dag_comparison_free(DagComparison *comparison);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DagComparison, dag_comparison_free)

/* Whether a comparison without changes shows that there are none: something was compared, and all
 * that was not is harmless. */
bool dag_comparison_is_proof(const DagComparison *comparison);

static inline const char *change_kind_name(bool fails) {
    return fails ? "fails" : "silent";
}

#endif

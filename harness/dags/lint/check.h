/* The state of a lint at one string, and the groups of rules that look at it. */
#ifndef AIRPACT_DAGS_LINT_CHECK_H
#define AIRPACT_DAGS_LINT_CHECK_H

#include "dags/lint/lint.h"
#include "dags/symbolic/context.h"
#include "dags/symbolic/walk.h"

/* What the rules remember from one expression to the next. */
typedef struct {
    Location interval_start; /* where the task prints it unshifted; no file until then */
    const DagString *interval_string;
    bool prints_interval_end;
} TaskNotes;

typedef struct {
    bool lacks_date; /* it has read a date of dag_run, and got None */
    bool prints_other_than_text;
    bool has_branches;
    const Node *existing; /* the last name or member that is known to exist, even if it is opaque */
} StringNotes;

typedef struct {
    Observer observer;
    const LintOptions *options;
    const Vocabulary *vocabulary;
    Findings *findings;
    Vm *vm;

    /* The template files that were named and that no task has used yet: their paths, as a set. */
    GHashTable *unused_files;
    json_t *files_read; /* for the string; see SymbolicContext */
    GHashTable *scope;  /* unless it is NULL, only findings in these files count */
    bool is_alone;      /* the string is a template file whose DAG is not known */
    bool uses_scope;    /* the string has read a file of the scope */
    size_t omissions;   /* calls of check_omit */
    size_t checked;     /* strings, with or without Jinja */

    const Dag *dag;
    const Task *task; /* NULL for the DAG's own strings */
    const DagString *string;
    RunKind run;
    bool is_any_run; /* comparisons and the DAG's params are opaque too, so as to reach every branch
                      */
    SymbolicContext symbolic;

    GArray *pulls; /* of the DAG; see pulls.c */
    TaskNotes task_notes;
    StringNotes notes;
} Check;

/* Where `span`, which is in the string or in a template file, was written. Lasts as the DAG does.
 */
Location check_locate(Check *check, Span span);

static inline Location step_location(Check *check, const Step *step) {
    return check_locate(check, node_span(step->template, step->node));
}

/* A formatted string that lasts as long as the findings. */
const char *check_text(Check *check, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Adds the DAG, task and field, and hands it to the findings. */
void check_report(Check *check, Finding finding);
void check_omit(Check *check, Location location, const char *reason);

/* None of the file at `location` was checked. That is a finding, and is listed as an omission. */
void check_unreadable(Check *check, Location location, const char *reason);

/* "ti", "params", "dag_run.conf" and so on, if `value` is that object; otherwise NULL. */
const char *check_owner_name(Check *check, Value value);

/* The present run, if it is not a manual one: "a scheduled run". */
const char *check_run_words(const Check *check);

/* tasks.c */
void check_dag(Check *check, const Dag *dag);
Value review_step(Vm *vm, Observer *observer, const Step *step, Value value); /* by every rule */

/* names.c: gives names and members the value that they have in the chosen version, and says what is
 * wrong with one that is undefined. */
Value review_name(Check *check, const Step *step, Value value);
void report_undefined(Check *check, const Fault *fault);

/* errors.c */
void report_fault(Vm *vm, Observer *observer, const Fault *fault);
void report_compile_error(Check *check, const Error *error);
/* Whether the file that the string names is there to be checked. */
bool check_template_file(Check *check);
/* The engine gave up on the string with `error`. */
void report_given_up(Check *check, const Error *error, Location location);

/* traps.c */
Value review_traps(Check *check, const Step *step, Value value);
void check_native_result(Check *check, Value result);
void check_interval(Check *check); /* after a task's last string */

/* unrendered.c */
Value review_nested_jinja(Check *check, const Step *step, Value value);
void check_unrendered(Check *check);

/* pulls.c: the pulls are judged together, once those of every task are known. */
GArray *pulls_new(void);
void review_pull(Check *check, const Step *step);
void check_pulls(Check *check);

#endif

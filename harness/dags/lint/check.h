/* What a rule works with: where the lint is, and the calls that place and report a finding. */
#ifndef AIRPACT_DAGS_LINT_CHECK_H
#define AIRPACT_DAGS_LINT_CHECK_H

#include "dags/lint/lint.h"
#include "dags/run_dates.h"
#include "dags/symbolic/context.h"
#include "dags/symbolic/pull.h"

/* What the user can do about the commonest things that are not checked. */
#define OR_IMPORT ", or lint with `--import`"
#define FIX_BY_IMPORTING "write it out in the DAG's code" OR_IMPORT
#define FIX_BY_DECLARING "if it exists, add it to `lint.names` in airpact.yaml" OR_IMPORT

typedef struct {
    const json_t *schedule; /* from sample_schedule, or NULL */
    bool is_found[RUN_MANUAL + 1];
    RunSpec by_kind[RUN_MANUAL + 1];
} SampleRuns;

struct Check {
    Observer observer; /* first, so that the walk's callbacks can get back to the Check */
    const LintOptions *options;
    const Vocabulary *vocabulary;
    Findings *findings;
    Vm *vm;

    /* What is being checked. */
    const Dag *dag;
    const Task *task;         /* NULL for the DAG's own strings */
    const Notifier *notifier; /* unless it is NULL, `task` stands for it */
    const DagString *string;
    const ContextRead *read; /* which the string restates, or NULL; see reads.h */
    bool is_alone;           /* the string is a template file whose DAG is not known */
    const char *doubt; /* why the string may not be rendered at all, or NULL; see names/audit.h */
    bool may_be_own_jinja; /* the team's code may render it, with names of its own */
    RunKind run;
    bool is_dateless_child; /* the run is one that the DAG's dateless parent starts */
    bool is_any_run; /* comparisons and the DAG's params are opaque too, to reach every branch */
    SymbolicContext symbolic;
    bool lacks_date; /* this evaluation has read a date of dag_run, and got None */

    /* The rest is the driver's own. */
    RuleId rule;                   /* whose hook is running */
    void *state[RULE_COUNT];       /* see check_state */
    RuleId node_rules[RULE_COUNT]; /* those that have an on_node hook */
    size_t node_rule_count;
    Value node_value;           /* with which evaluation goes on after the on_node hooks */
    bool has_branches;          /* this evaluation has met a condition or a loop */
    const Node *existing;       /* the last name or member that is known to exist, even if opaque */
    GHashTable *samples;        /* see samples.h */
    SampleRuns sample_runs;     /* of the DAG; see replay.h */
    DayShift day_shift;         /* of the DAG, once a rule has asked for it */
    GHashTable *pulled;         /* see xcoms/pulled.h */
    struct Pulls *pulls;        /* of the DAG; see xcoms/pulls.h */
    GHashTable *unused_files;   /* the set of named template files that no task has used yet */
    GHashTable *template_files; /* the paths of all that the engine has loaded */
    GHashTable *used_files;     /* those, and the files that Python read a template from */
    char *last_used;            /* the one that was last added to them, or NULL */
    json_t *files_read;         /* for the string; see SymbolicContext */
    GHashTable *deployment;     /* see deployment.h */
    GHashTable *scope;          /* unless it is NULL, only findings in these files count */
    bool uses_scope;            /* the string has read a file of the scope */
    size_t omissions;           /* calls of check_omit */
    size_t checked;             /* strings, with or without Jinja */
    GPtrArray *included;        /* the Template of each file that this evaluation has run */
    size_t trusted;             /* names that were taken on trust; see names/audit.h */
};

/* Calls `hook` of each rule that has it. No hook may lead to another such call. */
#define CALL_RULES(check, hook, ...)                                                               \
    do {                                                                                           \
        for (RuleId rule_ = 0; rule_ < RULE_COUNT; rule_++) {                                      \
            if (RULES[rule_]->hook) {                                                              \
                (check)->rule = rule_;                                                             \
                RULES[rule_]->hook(check, __VA_ARGS__);                                            \
            }                                                                                      \
        }                                                                                          \
    } while (0)

/* Reports a finding of the running rule, in the present DAG, task and field. */
void check_report(Check *check, Finding finding);

/* Lists something as not checked. `fix` says what the user can do about it. Under --import, its
 * ending OR_IMPORT is left out. */
void check_omit(Check *check, Location location, const char *reason, const char *fix);

/* None of a file was checked. It is listed as that, and shown to the rules. */
void check_unreadable(Check *check, const Omission *omission);

/* Whether the running rule's findings are wanted, for one whose check is costly. */
bool check_is_on(const Check *check);

/* The running rule's own `state_size` bytes, which are zero at the start of each task. */
void *check_state(Check *check);

/* In on_node: goes on with an opaque value, so that one mistake causes no further findings. */
void check_make_opaque(Check *check, Text label);

/* A formatted string that lasts as long as the findings. */
const char *check_text(Check *check, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The fix "did you mean `x`?", or `otherwise` if `meant` is NULL. */
const char *check_suggest(Check *check, const char *meant, const char *otherwise);

/* "ti", "params", "dag_run.conf" and so on, if `value` is that object; otherwise NULL. */
const char *check_owner_name(Check *check, Value value);

/* Whether the DAG or the task has a param of that name. */
bool check_declares_param(const Check *check, Text name);

/* locate.c. A span is in the template being evaluated, and a part is a slice of the string's text.
 * The results last as long as the DAG. */

Range span_range(Check *check, Span span);
Range part_range(Check *check, Text part);

/* Where the present task was written, or else its DAG. */
Location check_task_location(const Check *check);

/* An edit that puts the Jinja `code` in the place of that text. There is none if `code` is NULL, or
 * if the text is not written out in one piece. `code` must last until it is reported. */
Edit span_edit(Check *check, Span span, const char *code);
Edit part_edit(Check *check, Text part, const char *code);

/* The first `text` within `span`, or an empty span if there is none. */
Span span_find(Span span, Text text);

static inline Span step_span(const Step *step) {
    return node_span(step->template, step->node);
}

static inline Text step_source(const Step *step) {
    return node_source(step->template, step->node);
}

static inline Range step_range(Check *check, const Step *step) {
    return span_range(check, step_span(step));
}

#endif

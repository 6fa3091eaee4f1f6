/* What a lint rule is. Each one is a file in dags/rules, from whose names CMake writes their list.
 *
 * A rule sets the hooks that it needs, and reports from them with check_report. No rule depends on
 * another. One that is turned off is still called, so that what counts as checked stays the same.
 */
#ifndef AIRPACT_DAGS_LINT_RULE_H
#define AIRPACT_DAGS_LINT_RULE_H

#include "dags/folder.h"
#include "jinja/template.h"
#include "support/failure.h"
#include "target/declarations.h"

typedef struct Check Check;               /* check.h */
typedef struct Comment Comment;           /* comments.h */
typedef struct MissingFile MissingFile;   /* errors.h */
typedef struct Pull Pull;                 /* symbolic/pull.h */
typedef struct PullSource PullSource;     /* xcoms/pulls.h */
typedef struct Step Step;                 /* symbolic/walk.h */
typedef struct UndefinedUse UndefinedUse; /* names/undefined.h */

/* What a mistake does to its task, or to the lint. */
typedef enum {
    EFFECT_OF_RULE, /* in a finding: whichever its rule has */
    EFFECT_FAILS,
    EFFECT_SILENT,
    EFFECT_UNSAFE,
    EFFECT_ADVICE,
    EFFECT_UNREAD,
    EFFECT_MISWRITTEN,
    EFFECT_COUNT,
} Effect;

typedef struct {
    const char *name;
    Effect effect;           /* unless a finding says otherwise */
    const char *explanation; /* what goes wrong and why, in whole sentences */
    /* Two DAG files, without the imports of tests/proofs/imports.txt. The first gives this rule
     * alone; the second, nothing. */
    const char *wrong;
    const char *repaired;
    const char *airflow;    /* the release that the examples are for; NULL for the newest */
    Declarations declared;  /* what airpact.yaml declares for the two */
    bool cannot_be_ignored; /* by a comment */
    size_t state_size;      /* of what its hooks remember during one task; see check_state */

    /* Each string of a DAG or a task, whether or not Airflow renders it. */
    void (*on_string)(Check *check, const DagString *string);
    /* Each thing that Python does with a template's text or value, or with a placeholder. */
    void (*on_text_use)(Check *check, const TextUse *use);
    /* A field or an include that names a template file which is not there. */
    void (*on_missing_file)(Check *check, const MissingFile *file);

    /* A template is evaluated once for each kind of run, so these see it several times. */
    void (*on_template)(Check *check, const Template *template);
    /* Each expression, after its operands. */
    void (*on_node)(Check *check, const Step *step, Value value);
    /* A call of xcom_pull whose arguments can be told. */
    void (*on_pull)(Check *check, const Step *step, const Pull *pull);
    /* A name or member that is used though it is undefined, by a template or, if `check->read` is
     * set, by Python code. */
    void (*on_undefined)(Check *check, const UndefinedUse *use);
    /* An error that no value could avoid: bad syntax, or no such filter. */
    void (*on_compile_error)(Check *check, const Error *error, Span span);
    /* Any other error that Airflow is sure to raise. */
    void (*on_render_error)(Check *check, const Error *error, Span span);
    /* What the whole template gave. */
    void (*on_result)(Check *check, Value result);

    /* A task, after its last string. */
    void (*on_task)(Check *check, const Task *task);
    /* Each task id that is pulled from, after the DAG's last task. */
    void (*on_pull_source)(Check *check, const PullSource *source);

    /* All that was read, after its last DAG. */
    void (*on_folder)(Check *check, const Folder *folder);

    /* These two are about the lint's own input, and have no DAG. */
    void (*on_unreadable_file)(Check *check, const Omission *omission);
    void (*on_comment)(Check *check, const Comment *comment);
} Rule;

typedef enum {
#define RULE(name) RULE_##name,
#include "dags/rules/list.h"
#undef RULE
    RULE_COUNT,
} RuleId;

extern const Rule *const RULES[RULE_COUNT];

/* "will fail", and "error". */
const char *effect_words(Effect effect);
const char *effect_severity(Effect effect);

/* Fails on a name that no rule has, naming the nearest. */
bool rule_named(const char *name, RuleId *rule, GError **error);

#endif

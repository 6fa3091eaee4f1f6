/* Where a DAG's Python meets its templates: the part of the description that tells what a task's
 * code reads from the context, and what Python does with text that is a template. All of it belongs
 * to the Folder. */
#ifndef AIRPACT_DAGS_PYTHON_FACTS_H
#define AIRPACT_DAGS_PYTHON_FACTS_H

#include "dags/folder.h"

enum { MOST_READ_STEPS = 3 };

/* What the code does when a key or a member that it reads is not there. */
typedef enum {
    ABSENCE_RAISES,
    ABSENCE_GIVES_NONE,
    ABSENCE_GIVES_DEFAULT,
    ABSENCE_HANDLED, /* the code expects it, or another read stands for that step */
} Absence;

/* A read of the context by a task's function, a callback or an operator's method. */
struct ContextRead {
    /* Restated as a template: `{{ ti.log_url }}`. Each step of the path has one segment. */
    DagString string;
    Absence if_absent[MOST_READ_STEPS]; /* by segment */
    bool is_conditional;                /* some runs of the code may not make it */
    bool is_parameter;                  /* its first step is a parameter of the function */
    bool is_kept;   /* an object keeps the context, and another of its class may keep any dict */
    bool is_unused; /* it is such a parameter, whose value the function never reads */
    bool is_called; /* its last step is a method, which the code calls */
    /* If that is `xcom_pull`: the call, with ROLE_PULL, whether or not it is certain to be made. It
     * has no text if its meaning can't be told. */
    DagString pull;
};

typedef enum {
    STAGE_PARSING,      /* Python works on a template's text while the file is imported */
    STAGE_PASTING,      /* a placeholder becomes part of a string */
    STAGE_RUNNING,      /* the task's code uses what a template was rendered to */
    STAGE_BY_HAND,      /* the task's code gives a file's name to an operator that it runs itself */
    STAGE_HANDING_ON,   /* it gives the whole context to code that could not be followed */
    STAGE_COMMANDING,   /* it pastes values into a shell command that it returns or runs */
    STAGE_DROPPING,     /* it makes a notifier or an operator, and never runs it */
    STAGE_OPERATING,    /* it does with a value of the context what only some types allow */
    STAGE_CALLING_BACK, /* Airflow cannot call a callback with the context */
} UseStage;

/* Something that Python does with text. docs/reader.md lists the kinds of each stage. */
struct TextUse {
    UseStage stage;
    DagString string;
    const char *kind;
    const char *detail; /* may be empty */
    Range range;        /* of the expression that does it */
    bool is_guarded;    /* it is inside a `try`, or may be behind a test of a type */
};

#endif

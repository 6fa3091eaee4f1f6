/* Pulls of XComs. One in a template makes no edge, and gives None when there is nothing to pull, so
 * the driver collects a DAG's pulls and tells the rules how each source stands to its task. */
#ifndef AIRPACT_DAGS_LINT_PULLS_H
#define AIRPACT_DAGS_LINT_PULLS_H

#include "dags/lint/check.h"

typedef enum {
    SOURCE_MISSING,       /* no task has the id */
    SOURCE_MISSING_GROUP, /* none has, but one has it after the prefix of a task group */
    SOURCE_ITSELF,
    SOURCE_UPSTREAM,   /* or it may be */
    SOURCE_DOWNSTREAM, /* it waits for the pulling task, or pulls from it */
    SOURCE_UNORDERED,
} SourceRelation;

/* A task id that the present task pulls from. It lasts for the call of the hook. */
struct PullSource {
    const char *id;
    Range range; /* of the call */
    SourceRelation relation;
    const char *meant; /* for a missing source: the id that was likely meant, or NULL */
    Edit correction;   /* which writes that id in the call */
};

/* An empty list for Check.pulls. */
GArray *pulls_new(void);

/* If the step is a pull, shows it to the rules and adds its sources to the list. */
void observe_pull(Check *check, const Step *step);

/* Shows the rules each source in the list. */
void check_pulls(Check *check);

/* Whether the pull is from this run of this DAG. */
bool is_of_own_run(const Check *check, const Pull *pull);

#endif

/* What a lint found, and what it could not check. One mistake is one finding, however many tasks
 * and runs it shows in. */
#ifndef AIRPACT_DAGS_LINT_FINDINGS_H
#define AIRPACT_DAGS_LINT_FINDINGS_H

#include "dags/folder.h"
#include "dags/lint/rules.h"

/* In a Findings, its strings are kept by that, and are ready to show. */
typedef struct {
    RuleId rule; /* none for what was not checked */
    Effect effect;
    Location location;
    const char *dag; /* these three may be NULL */
    const char *task;
    const char *field;
    const char *message;
    const char *fix; /* NULL for what was not checked */
    size_t other_tasks;
    bool is_whole_file; /* none of the file was checked */
} Finding;

typedef struct {
    GPtrArray *found;       /* of Finding */
    GPtrArray *not_checked; /* of Finding */
    size_t silenced;
    size_t files, dags, tasks, templates;
    bool is_vacuous; /* nothing was found, and nothing was checked either */

    GHashTable *seen;
    GHashTable *lines; /* of each file that was needed */
    GStringChunk *strings;
} Findings;

Findings *findings_new(void);
void findings_free(Findings *findings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Findings, findings_free)

/* Adds a copy, unless a comment there or at `task`, the place of its task, silences it. */
void findings_add(Findings *findings, Finding finding, Location task);
void findings_add_not_checked(Findings *findings, Finding omission);

/* Reads the comments of a file, as adding a finding in it does. */
void findings_read_comments(Findings *findings, const char *file);

/* Adds a finding, which no comment silences, for each miswritten comment that was read. */
void findings_add_bad_comments(Findings *findings);

size_t findings_count(const Findings *findings, Effect effect);

/* By file, line and column. */
void findings_sort(Findings *findings);

/* That line of the user's file, or "" if it cannot be read. It belongs to `findings`. */
const char *findings_source_line(Findings *findings, const char *file, int line);

#endif

/* Checks every template of a folder under each kind of run that its DAG can have. */
#ifndef AIRPACT_DAGS_LINT_LINT_H
#define AIRPACT_DAGS_LINT_LINT_H

#include "dags/lint/findings.h"
#include "dags/lint/vocabulary.h"

typedef struct {
    const Vocabulary *vocabulary;
    char *const *extra_names; /* NULL-terminated */
    bool is_off[RULE_COUNT];
} LintOptions;

/* The caller owns the findings, which are sorted. */
Findings *lint_folder(const Folder *folder, const LintOptions *options);

#endif

/* The fixes that depend on a DAG's schedule, its Airflow or its field. A fix offers code only if
 * that keeps the value that was meant; otherwise it says what is needed. cases/lint/fixes.lua
 * records what the offered code gives. Each result lasts as long as the findings. */
#ifndef AIRPACT_DAGS_LINT_FIXES_H
#define AIRPACT_DAGS_LINT_FIXES_H

#include "dags/lint/check.h"

/* For a name, or a member of `owner`, that only another version of Airflow has. */
const char *fix_for_version(Check *check, const char *owner, Text name);

/* For a date key, or a date of dag_run, on a run that has no dates. */
const char *fix_for_missing_date(Check *check, Text name);

/* For a string that Airflow takes for the name of a template file, and does not find. */
const char *fix_for_file_name(Check *check);

/* For a pendulum layout that was given to strftime. */
const char *fix_for_strftime(Check *check, const char *layout);

/* Whether the DAG's data intervals end where they start. */
bool has_empty_intervals(const Check *check);

/* What gives such a DAG real intervals. */
extern const char INTERVAL_FIX[];

#endif

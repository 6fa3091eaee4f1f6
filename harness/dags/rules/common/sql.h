/* Where in a query a tag stands, for the rules about what gets pasted into SQL. */
#ifndef AIRPACT_DAGS_RULES_COMMON_SQL_H
#define AIRPACT_DAGS_RULES_COMMON_SQL_H

#include "dags/lint/check.h"

/* Whether the step is a whole tag in a field that holds SQL, outside every string and comment, and
 * the SQL before it matches `ending`, a pattern that ends in `\z`. */
bool is_bare_in_sql(const Check *check, const Step *step, const char *ending);

#endif

/* What the rules share about a field that Airflow takes for the name of a template file. */
#ifndef AIRPACT_DAGS_RULES_COMMON_FILE_NAMES_H
#define AIRPACT_DAGS_RULES_COMMON_FILE_NAMES_H

#include "dags/lint/check.h"

/* Whether the text was hardly meant as a plain name: it has spaces, Jinja or a URL in it. */
bool is_more_than_a_name(Text text);

/* The fix for the present string, whose file is not there. It lasts as long as the findings. If the
 * fix is one replacement, `*edit` is set to it. */
const char *fix_for_file_name(Check *check, Edit *edit);

#endif

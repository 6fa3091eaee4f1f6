/* The two JSON Schema keywords that look inside a string. */
#ifndef AIRPACT_AIRFLOW_SCHEMA_TEXT_H
#define AIRPACT_AIRFLOW_SCHEMA_TEXT_H

#include "value/value.h"

/* Python's re.search. UnsupportedError for a pattern that PCRE could read in another way. */
Answer text_matches_pattern(Vm *vm, Text pattern, Text text);

/* Yes too for a format that Airflow's installation does not check, such as uri. */
Answer text_has_format(Vm *vm, Text format, Text text);

#endif

/* The prediction of the `shell-quoting` deviation. */
#ifndef AIRPACT_JUDGE_SHELL_DECODE_H
#define AIRPACT_JUDGE_SHELL_DECODE_H

#include "support/json.h"

/* Whether `observed` has the literal text of the answer's bash command, with each value in some
 * spelling that bash, at that place, reads back as Airflow's value. */
bool command_decodes_to(const json_t *answer, Text observed);

#endif

/* Airflow's answers to one case, for people. */
#ifndef AIRPACT_CLI_ANSWERS_H
#define AIRPACT_CLI_ANSWERS_H

#include "judge/recording/file.h"

/* How a variant is called in output. */
const char *variant_name(unsigned variant);

/* The case's id and place on a line of their own, after `prefix`. */
void print_case_heading(const char *prefix, const Case *item);

/* Says each thing once: paths are named only where they differ, and a variant only where it changes
 * the answer. A scenario whose row is empty is left out. */
void print_answers(const Case *item, AnswerTable answers);

#endif

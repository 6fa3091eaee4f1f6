/* What must not appear in a log. */
#ifndef AIRPACT_AIRFLOW_SECRETS_H
#define AIRPACT_AIRFLOW_SECRETS_H

#include "airflow/scenario.h"

/* A name that holds one of these is sensitive to Airflow. NULL ends the list. */
extern const char *const SENSITIVE_WORDS[];

bool name_is_sensitive(Vm *vm, Text name);

/* A list of strs: `secret`, which is UTF-8, as it is and as repr, JSON, HTML and a URI spell it. It
 * is empty for blanks and for the word "airflow", which Airflow never masks. */
Value secret_spellings(Vm *vm, Text secret);

/* The params and the conf before any template has changed them, as with `pop`. */
typedef struct {
    Value dag_params;
    Value task_params;
    Value conf;
} GivenValues;

/* Copies them in `vm`, which must be the scenario's. */
GivenValues given_values(Vm *vm, const Scenario *scenario);

/* A list of non-empty strs, longest first: connections' passwords, and the extras, variables,
 * params and conf (or their members, at any depth) whose names Airflow treats as sensitive.
 *
 * It parses every connection and variable, so call it only when there is something to log. `vm`
 * must have no error pending; it may be another Vm than the scenario's, whose budgets may be spent.
 */
Value scenario_secrets(Vm *vm, const Scenario *scenario, GivenValues given);

#endif

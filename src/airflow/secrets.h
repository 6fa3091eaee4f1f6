/* What must not appear in a log. */
#ifndef AIRPACT_AIRFLOW_SECRETS_H
#define AIRPACT_AIRFLOW_SECRETS_H

#include "airflow/scenario.h"

/* A list of non-empty strs, longest first: connections' passwords and sensitive extras, and the
 * variables (or their JSON members) whose names Airflow treats as sensitive.
 *
 * It parses every connection and variable, so call it only when there is something to log. `vm`
 * must have no error pending; it may be another Vm than the scenario's, whose budgets may be spent.
 */
Value scenario_secrets(Vm *vm, const Scenario *scenario);

#endif

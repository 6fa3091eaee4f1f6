/* The scenario of a bash task, as the Dexaflow agent delivers it in the environment. */
#ifndef AIRPACT_ATTEMPT_AGENT_H
#define AIRPACT_ATTEMPT_AGENT_H

#include "airflow/scenario.h"

/* Reads this process's LEOFLOW_ variables. Every fact that they do not give stays unknown. A
 * malformed one is a ScenarioError that names it. The scenario borrows `command`. */
bool agent_scenario(Vm *vm, Text command, const Release *release, Scenario *scenario);

#endif

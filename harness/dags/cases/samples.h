/* A scenario for one of a user's templates, with made-up values for all that it reads. */
#ifndef AIRPACT_DAGS_CASES_SAMPLES_H
#define AIRPACT_DAGS_CASES_SAMPLES_H

#include "dags/stage.h"

TaskPath passage_path(const Task *task, const Passage *passage);

/* A new scenario that stands alone. NULL if the template needs the user's own Python, or gives
 * another text each time. */
json_t *sampled_scenario(Vm *vm, const Dag *dag, const Task *task, const Passage *passage,
                         RunKind kind);

#endif

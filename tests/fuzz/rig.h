/* What the fuzz targets share: small budgets, the parts of an input, and a watched attempt. */
#ifndef AIRPACT_TESTS_FUZZ_RIG_H
#define AIRPACT_TESTS_FUZZ_RIG_H

#include "attempt/attempt.h"

typedef struct {
    uint64_t steps;
    size_t bytes;
} Budget;

/* Enough for any template of the corpus but a few, and spent within milliseconds. */
#define SMALL_BUDGET ((Budget){.steps = 5000, .bytes = MIB})

/* Leaves `vm` only this much more to spend. */
void budget_impose(Vm *vm, Budget budget);

/* Takes the first part off `input`, as a str in an allocation of its own, so that AddressSanitizer
 * sees a read past either end. It is empty once the input is used up. */
Value next_part(Vm *vm, Text *input);

/* Runs an attempt within `*budget`, and sets that to what was spent.
 * Gives NULL, or the promise that was broken. */
const char *watch_attempt(Vm *vm, const Scenario *scenario, Profile profile, Budget *budget);

#endif

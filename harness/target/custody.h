/* Custody of every descendant. While it is held, an interrupt waits for the clean-up, and a process
 * that leaves its parent's group still ends up as our child. Holds may nest. */
#ifndef AIRPACT_TARGET_CUSTODY_H
#define AIRPACT_TARGET_CUSTODY_H

#include <stdbool.h>

void custody_take(void);

/* The last release kills every remaining descendant, then dies of the interrupt if one came. */
void custody_release(void);

bool custody_interrupted(void);

#endif

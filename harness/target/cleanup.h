/* Makes sure that no process outlives airpact. Between cleanup_begin and cleanup_end, an interrupt
 * is put off, and a process that leaves its parent's group still ends up as our child. The pairs
 * may nest. */
#ifndef AIRPACT_TARGET_CLEANUP_H
#define AIRPACT_TARGET_CLEANUP_H

#include <stdbool.h>

void cleanup_begin(void);

/* The outermost call kills every remaining descendant, then dies of the interrupt if one came. */
void cleanup_end(void);

/* Whether an interrupt is waiting, so that work should stop. */
bool is_interrupted(void);

#endif

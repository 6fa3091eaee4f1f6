/* The file of known gaps, which people review, and the file of pins beside it. */
#ifndef AIRPACT_JUDGE_KNOWN_FILE_H
#define AIRPACT_JUDGE_KNOWN_FILE_H

#include "judge/known_gaps.h"

/* Reads either format. A file that does not exist, or a NULL `path`, has no gaps. The caller owns
 * the result. */
KnownGaps *known_gaps_read(const char *path, GError **error);

/* Writes the pins, with every entry that the old or the new ones need, so that a crash at any
 * moment loses no reason. The caller holds the file's lock, and has claimed a release of the pins.
 */
bool known_gaps_write_pins(KnownGaps *gaps, GError **error);

/* Completes that, once spent entries are removed. If they are as they were, the file keeps its
 * comments and its order. */
bool known_gaps_write_entries(KnownGaps *gaps, GError **error);

#endif

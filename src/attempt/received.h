/* What a task receives, and how an attempt ended, as JSON. */
#ifndef AIRPACT_ATTEMPT_RECEIVED_H
#define AIRPACT_ATTEMPT_RECEIVED_H

#include "attempt/attempt.h"

/* Adds `value` in ASCII. Whatever JSON cannot hold exactly becomes {"$repr": repr(value)}. */
bool write_received(Buffer *out, Value value);

/* Adds the members "state", "executed" and, after a failure, "error", without braces. */
bool write_outcome(Buffer *out, const Outcome *outcome);

#endif

/* Checks that a target speaks the protocol. What it renders is not judged here. */
#ifndef AIRPACT_TARGET_CHECKUP_H
#define AIRPACT_TARGET_CHECKUP_H

#include "target/target.h"

typedef enum { CHECK_PASSED, CHECK_FAILED, CHECK_NOT_MADE } CheckOutcome;

typedef struct {
    const char *demand; /* what the protocol asks, such as "greets first" */
    CheckOutcome outcome;
    char *detail; /* what is wrong, with secrets masked; NULL unless it failed */
} Check;

/* Starts the target and gives every Check, in order. The caller frees the array. It fails only
 * when the schemas can't be read. */
GArray *target_checkup(const Target *target, GError **error);

#endif

/* Growing a string without copying it, so that building one in a loop takes linear memory. */
#ifndef AIRPACT_BASE_ROOM_H
#define AIRPACT_BASE_ROOM_H

#include "base/vm.h"

/* `text` with `before` and `after` uninitialised bytes around it, which only the caller may write;
 * or NULL. It may share its bytes with `text`, which must never change and must last as long as
 * the attempt. The whole must be within LIMIT_TEXT_BYTES. */
char *room_widen(Vm *vm, Text text, size_t before, size_t after);

#endif

/* Datetimes whose text names a zone, as RFC 9557 writes it. */
#ifndef AIRPACT_TIME_PENDULUM_ZONED_H
#define AIRPACT_TIME_PENDULUM_ZONED_H

#include "time/time.h"

/* For 2026-01-20T08:00[Europe/Paris], a pendulum DateTime in that zone; with an offset too, the
 * same instant there. Text without a zone gives what datetime_fromisoformat gives. */
Value zoned_datetime_parse(Vm *vm, Text text);

#endif

/* dateutil.tz. */
#ifndef AIRPACT_TIME_DATEUTIL_TZ_H
#define AIRPACT_TIME_DATEUTIL_TZ_H

#include "time/tzinfo.h"

extern const Object TZ_MODULE;
extern const Tz DATEUTIL_UTC; /* tzutc() */

/* tzlocal(), or NULL. */
const Tz *tzlocal_new(Vm *vm);

/* tzoffset(name, offset), with the offset in microseconds, or NULL. */
const Tz *tzoffset_new(Vm *vm, Value name, int64_t offset);

#endif

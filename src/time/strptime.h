/* Python's strptime, in the C locale. See also datetime_strptime in time.h. */
#ifndef AIRPACT_TIME_STRPTIME_H
#define AIRPACT_TIME_STRPTIME_H

#include "time/struct_time.h"

/* time.strptime(text, format). `*fraction` gets the microseconds of the offset. */
bool strptime_fields(Vm *vm, Text text, Text format, TimeFields *fields, int *fraction);

#endif

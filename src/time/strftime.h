/* strftime as glibc gives it in the C locale, on any machine. */
#ifndef AIRPACT_TIME_STRFTIME_H
#define AIRPACT_TIME_STRFTIME_H

#include "time/struct_time.h"

/* What ctime() and asctime() print. */
#define CTIME_FORMAT "%a %b %e %H:%M:%S %Y"

/* time.strftime(format, fields). */
Value strftime_fields(Vm *vm, const TimeFields *fields, Text format);

/* moment.strftime(format), which also knows %f, and takes %z and %Z from the tzinfo. */
Value strftime_moment(Vm *vm, Moment moment, Text format);

#endif

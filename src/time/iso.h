/* ISO 8601, as isoformat() writes it and Python 3.11's fromisoformat() reads it. */
#ifndef AIRPACT_TIME_ISO_H
#define AIRPACT_TIME_ISO_H

#include "time/moment.h"

/* `separator` goes between a date and its time. `timespec` is Python's argument, or absent. */
Value iso_format(Vm *vm, Moment moment, Text separator, Value timespec);

/* The class method fromisoformat of a date, datetime or time. */
Value iso_parse_method(Vm *vm, Value self, const Value *args);

#endif

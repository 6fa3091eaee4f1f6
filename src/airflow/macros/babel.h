/* Babel's date patterns, in English. Other languages need its locale data. */
#ifndef AIRPACT_AIRFLOW_MACROS_BABEL_H
#define AIRPACT_AIRFLOW_MACROS_BABEL_H

#include "value/value.h"

/* babel.dates.format_datetime(date, format=pattern, locale=locale). `locale` may be absent. */
Value babel_format(Vm *vm, Value date, Value pattern, Value locale);

#endif

/* DateTime's to_*_string methods, as a class between it and the members it shares with Date. */
#ifndef AIRPACT_TIME_PENDULUM_DATETIME_STRINGS_H
#define AIRPACT_TIME_PENDULUM_DATETIME_STRINGS_H

#include "value/object.h"

extern const Class PENDULUM_DATETIME_STRINGS;

#endif

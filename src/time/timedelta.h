/* datetime.timedelta. */
#ifndef AIRPACT_TIME_TIMEDELTA_H
#define AIRPACT_TIME_TIMEDELTA_H

#include "time/calendar.h"
#include "time/types.h"

extern const Class TIMEDELTA_CLASS;
extern const Type TIMEDELTA_TYPE;

enum { MOST_DAYS = 999999999 };

typedef struct {
    Object object;
    Value total; /* microseconds, which may pass 64 bits */
    int64_t days;
    int64_t rest; /* microseconds beyond `days`; never negative */
} Timedelta;

/* The units that lengths of time are given in. Amounts are arrays of Values indexed by these. */
typedef enum {
    UNIT_YEARS,
    UNIT_MONTHS,
    UNIT_WEEKS,
    UNIT_DAYS,
    UNIT_HOURS,
    UNIT_MINUTES,
    UNIT_SECONDS,
    UNIT_MICROSECONDS,
    UNIT_COUNT,
} Unit;

/* Sets the length of `delta` to the amounts from weeks down, any of which may be absent. */
bool timedelta_set(Vm *vm, Timedelta *delta, const Value *amounts);

/* A plain timedelta of such amounts, or of a number of microseconds. */
Value timedelta_from_amounts(Vm *vm, const Value *amounts);
Value timedelta_from_micros(Vm *vm, Value micros);

static inline const Timedelta *timedelta_in(Value value) {
    return object_as(value, &TIMEDELTA_CLASS);
}

/* total_seconds(), a float. */
Value timedelta_seconds(Vm *vm, const Timedelta *delta);

#endif

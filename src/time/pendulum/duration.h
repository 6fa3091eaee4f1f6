/* pendulum's Duration. A template cannot reach its constructor, only the results of subtraction, so
 * none has years or months of its own. */
#ifndef AIRPACT_TIME_PENDULUM_DURATION_H
#define AIRPACT_TIME_PENDULUM_DURATION_H

#include "time/timedelta.h"

extern const Class DURATION_CLASS;
extern const Class ABSOLUTE_DURATION_CLASS; /* the distance between two times of day */

typedef struct {
    Timedelta delta;
    Value amounts[UNIT_COUNT]; /* as given, which is how they are added to a DateTime */
    double signed_seconds;
    double total_seconds;      /* differs from that only in an AbsoluteDuration */
    int64_t days, seconds;     /* of the total; these and the parts all have its sign */
    int64_t parts[UNIT_COUNT]; /* the members years, months, weeks, remaining_days and so on */
    bool invert;
} Duration;

static inline const Duration *duration_in(Value value) {
    return object_as(value, &DURATION_CLASS);
}

/* Fills in a Duration whose class is set. Any of the amounts may be absent. */
bool duration_set(Vm *vm, Duration *duration, const Value *amounts);
Value duration_new(Vm *vm, const Class *type, const Value *amounts);
Value duration_of_seconds(Vm *vm, const Class *type, double seconds);

#endif

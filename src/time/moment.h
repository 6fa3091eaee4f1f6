/* Dates, datetimes and times of day, Python's and pendulum's alike. All six classes share one small
 * struct, which functions take by value, change, and turn into a new object with moment_value. */
#ifndef AIRPACT_TIME_MOMENT_H
#define AIRPACT_TIME_MOMENT_H

#include "time/timedelta.h"
#include "time/tzinfo.h"

typedef struct {
    Object object;
    Wall wall;    /* a date is at midnight, and a time of day is on 1970-01-01 */
    const Tz *tz; /* NULL when naive */
    bool fold;
} Moment;

extern const Class DATE_CLASS;
extern const Class DATETIME_CLASS; /* a subclass of date, as in Python */
extern const Class TIME_CLASS;
extern const Type DATE_TYPE, DATETIME_TYPE, TIME_TYPE;

/* `value` must be one. */
static inline Moment moment_of(Value value) {
    return *(const Moment *)value.object;
}

static inline bool moment_is(Moment moment, const Class *type) {
    return object_as(object_value(&moment), type) != NULL;
}

static inline bool moment_has_date(Moment moment) {
    return moment_is(moment, &DATE_CLASS);
}

static inline bool moment_has_clock(Moment moment) {
    return moment_is(moment, &DATETIME_CLASS) || !moment_has_date(moment);
}

/* The date of a date or datetime, or the time of day of a time or datetime, as a naive `type`. */
static inline Moment moment_date(Moment moment, const Class *type) {
    return (Moment){{type}, moment.wall - wall_clock(moment.wall)};
}

static inline Moment moment_clock(Moment moment, const Class *type) {
    return (Moment){{type}, wall_clock(moment.wall)};
}

/* A new object. Fails if an error is pending, so the steps that led here need no checks. */
Value moment_value(Vm *vm, Moment moment);

/* These change `*moment`. When they fail they leave it in range, so that work on it may go on. */
bool moment_set_civil(Vm *vm, Moment *moment, Civil civil); /* ValueError if out of range */
bool moment_set_wall(Vm *vm, Moment *moment, Wall wall);    /* OverflowError likewise */
bool moment_shift(Vm *vm, Moment *moment, const Timedelta *delta, int sign);
bool moment_convert(Vm *vm, Moment *moment, const Tz *tz); /* astimezone; NULL is local */

/* Replaces the fields from `first` to `last` with one argument each, unless that is absent. */
bool moment_read_fields(Vm *vm, Moment *moment, const Value *args, CivilField first,
                        CivilField last);

/* The same from `first` to the microsecond, then the arguments tzinfo and fold. */
bool moment_read_arguments(Vm *vm, Moment *moment, const Value *args, CivilField first);

/* False when naive. */
bool moment_offset(Moment moment, int64_t *offset);

/* A naive moment is read as UTC. See local_instant for the local zone. */
Instant moment_instant(Moment moment);

/* The present, on the clocks of `tz`; naive and local when that is NULL. */
Moment moment_now(Vm *vm, const Class *type, const Tz *tz);

/* Reads a timestamp argument as a naive UTC wall time, rounded down or to the nearest. */
bool argument_timestamp(Vm *vm, Value argument, bool round_down, Wall *wall);

/* Refuses a local time at the calendar's very ends, where Python's search for its offset fails. */
bool check_local_time(Vm *vm, Wall wall);

/* Slots for the classes. */
Value moment_hash(Vm *vm, Value self);
Value moment_compare(Vm *vm, CompareOp op, Value self, Value other);
Value moment_str(Vm *vm, Value self);
Value moment_repr(Vm *vm, Value self);
Value moment_format(Vm *vm, Value self, Text spec);

/* Members that datetime and time share. */
Value moment_hour(Vm *vm, Value self);
Value moment_minute(Vm *vm, Value self);
Value moment_second(Vm *vm, Value self);
Value moment_microsecond(Vm *vm, Value self);
Value moment_tzinfo(Vm *vm, Value self);
Value moment_fold(Vm *vm, Value self);
Value moment_resolution(Vm *vm, Value self);
Value moment_utcoffset(Vm *vm, Value self, const Value *args);
Value moment_dst(Vm *vm, Value self, const Value *args);
Value moment_tzname(Vm *vm, Value self, const Value *args);
Value moment_strftime(Vm *vm, Value self, const Value *args);

/* Parts of a repr: "2026, 1, 20" as far as `last`, and ", tzinfo=..." unless naive. */
void buffer_add_fields(Buffer *out, Moment moment, CivilField last);
void buffer_add_tzinfo(Buffer *out, Moment moment);

#endif

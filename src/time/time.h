/* Dates and times as Airflow's templates see them: all that other folders need of this one.
 *
 * The locale is C, whatever the machine's is. Every Value lives as long as the Vm, and a function
 * that is given a failed Value fails too. */
#ifndef AIRPACT_TIME_TIME_H
#define AIRPACT_TIME_TIME_H

#include "value/object.h"

/* Microseconds since 1970-01-01T00:00:00Z, within the years 1 to 9999. */
typedef int64_t Instant;

#define MICROS_PER_SECOND INT64_C(1000000)

/* Reads what datetime.fromisoformat reads; text without an offset is in UTC. Records no error. */
bool instant_parse(Text text, Instant *out);

Instant instant_now(void);

/* From now on the local zone is the one that TZ or the machine sets, in place of UTC. */
void local_zone_use_machine(void);

/* Python has several UTCs, and each shows in repr, tzname() or dst(). */
typedef enum {
    AS_PENDULUM, /* DateTime(..., tzinfo=Timezone('UTC')): what coerce_datetime gives */
    AS_DATETIME, /* datetime.datetime(..., tzinfo=datetime.timezone.utc): decoded from msgpack */
    AS_PYDANTIC, /* datetime.datetime(..., tzinfo=TzInfo(0)): parsed from text by a model */
    AS_DATETIME_IN_PENDULUM_UTC, /* datetime.datetime(..., tzinfo=Timezone('UTC')) */
} InstantStyle;

Value instant_value(Vm *vm, Instant instant, InstantStyle style);

/* 2026-01-20T00:00:00+00:00, as a str. */
Value instant_isoformat(Vm *vm, Instant instant);

/* Whether `value` is a datetime of any class. If so, and `out` is not NULL, gives its instant. */
bool value_is_datetime(Value value, Instant *out);

/* datetime.fromisoformat(text) and datetime.strptime(text, format): plain datetimes. */
Value datetime_fromisoformat(Vm *vm, Text text);
Value datetime_strptime(Vm *vm, Text text, Text format);

/* value.strftime(format) and value.isoformat(), on any value: AttributeError if it has none. */
Value time_strftime(Vm *vm, Value value, Text format);
Value time_isoformat(Vm *vm, Value value);

/* timedelta(days=days, seconds=seconds). Either may be absent. Add it with value_binary. */
Value timedelta_of(Vm *vm, Value days, Value seconds);

/* pendulum.instance(value), and pendulum.timezone(name) for a str or an int of seconds. */
Value pendulum_instance(Vm *vm, Value value);
Value pendulum_timezone(Vm *vm, Value name);

/* macros.datetime, macros.timedelta, macros.time and macros.dateutil. Each fits Property.get. */
Value datetime_class_value(Vm *vm, Value unused);
Value timedelta_class_value(Vm *vm, Value unused);
Value time_module_value(Vm *vm, Value unused);
Value dateutil_module_value(Vm *vm, Value unused);

#endif

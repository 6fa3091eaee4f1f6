/* tzinfo objects. Every library's classes share one struct, and differ in how they print, compare
 * and describe daylight saving. Offsets are in microseconds east of UTC, and less than a day. */
#ifndef AIRPACT_TIME_TZINFO_H
#define AIRPACT_TIME_TZINFO_H

#include "time/local_zone.h"
#include "time/types.h"
#include "time/zone.h"

typedef struct {
    Object object;
    const Zone *zone; /* NULL for a fixed offset */
    int64_t offset;
    Value name; /* a zone's key, or what tzname() gives at a fixed offset; see TIMEZONE_CLASS */
    bool by_neighbours;     /* dst() follows zone_evident_saving rather than Period.saving */
    bool is_dateutil_2;     /* a tzfile that has no key, and reads only 32-bit transitions */
    const Seasons *seasons; /* only for a tzlocal() whose clocks change */
} Tz;

extern const Class TZINFO_CLASS;   /* the base of them all */
extern const Class TIMEZONE_CLASS; /* datetime.timezone, whose `name` may be absent */
extern const Type TIMEZONE_TYPE;
extern const Tz TIMEZONE_UTC;
extern const Tz PYDANTIC_UTC;

/* The name "UTC", for the initialiser of a constant Tz. */
#define UTC_NAME                                                                                   \
    { .kind = VALUE_STR, .length = 3, .bytes = "UTC" }

static inline const Tz *tz_in(Value value) {
    return object_as(value, &TZINFO_CLASS);
}

/* None for NULL. */
static inline Value tz_value(const Tz *tz) {
    return tz ? constant_value(tz) : NONE;
}

/* The same for the result of a constructor, where NULL is a failure. */
static inline Value tz_result(const Tz *tz) {
    return constant_value(tz);
}

/* A copy in the Vm's memory, or NULL. */
const Tz *tz_new(Vm *vm, Tz tz);

/* datetime.timezone(offset, name), or NULL. `name` may be absent. */
const Tz *timezone_new(Vm *vm, int64_t offset, Value name);

/* Reads a tzinfo, or None as NULL. An absent argument leaves `*out` as it was. */
bool argument_tz(Vm *vm, Value argument, const Tz **out);

/* Python's `is`. The libraries hand out one object for each zone name. */
bool tz_same(const Tz *a, const Tz *b);

/* How far the clocks jump over `wall`: positive if they skip it, negative if they repeat it. */
int64_t tz_gap(const Tz *tz, Wall wall);

/* What the zone's clocks show at `instant`. The result may be out of range. */
Wall tz_wall_at(const Tz *tz, Instant instant, bool *fold);

/* A place on the wall clock to ask about. NULL is Python's None, which a time of day passes. */
typedef struct {
    Wall wall;
    bool fold;
} TzQuery;

/* False where utcoffset() gives None. */
bool tz_query_offset(const Tz *tz, const TzQuery *query, int64_t *offset);

/* Python's methods. Each gives None when `tz` is NULL. */
Value tz_utcoffset(Vm *vm, const Tz *tz, const TzQuery *query);
Value tz_dst(Vm *vm, const Tz *tz, const TzQuery *query);
Value tz_tzname(Vm *vm, const Tz *tz, const TzQuery *query);

/* tm_isdst: 1 or 0, or -1 where dst() gives None. */
int tz_dst_flag(const Tz *tz, const TzQuery *query);

/* Adds +HH:MM, then any seconds and microseconds, with `separator` for the colons. */
bool buffer_add_offset(Buffer *out, int64_t offset, const char *separator);

#endif

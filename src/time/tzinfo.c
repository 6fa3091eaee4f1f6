/* What all tzinfo classes share, with datetime.timezone and pydantic's TzInfo. */
#include "time/tzinfo.h"

#include <stdlib.h>

#include "time/moment.h"
#include "value/ops.h"
#include "value/str.h"

static const Class PYDANTIC_CLASS;

const Tz TIMEZONE_UTC = {{&TIMEZONE_CLASS}};
const Tz PYDANTIC_UTC = {{&PYDANTIC_CLASS}, .name = UTC_NAME};

const Tz *tz_new(Vm *vm, Tz tz) {
    Tz *copy = vm_failed(vm) ? NULL : vm_alloc(vm, sizeof *copy);
    if (copy) {
        *copy = tz;
    }
    return copy;
}

const Tz *timezone_new(Vm *vm, int64_t offset, Value name) {
    if (llabs(offset) >= MICROS_PER_DAY) {
        vm_fail(vm, &ValueError, "offset must be strictly between -24 and 24 hours");
        return NULL;
    }
    if (offset == 0 && is_absent(name)) {
        return &TIMEZONE_UTC;
    }
    return tz_new(vm, (Tz){{&TIMEZONE_CLASS}, .offset = offset, .name = name});
}

bool argument_tz(Vm *vm, Value argument, const Tz **out) {
    if (is_absent(argument)) {
        return true;
    }
    *out = tz_in(argument);
    return *out || is_none(argument) ||
           vm_fail_with(vm, &TypeError, wrong_type(argument),
                        "tzinfo argument must be None or of a tzinfo subclass, not '%s'",
                        value_type_name(argument));
}

bool tz_same(const Tz *a, const Tz *b) {
    return a == b || (a && b && a->zone && b->zone && a->object.type == b->object.type &&
                      text_equal(value_text(a->name), value_text(b->name)));
}

static bool is_local_summer(const Seasons *seasons, Wall wall) {
    return local_period(wall - seasons->standard.offset * MICROS_PER_SECOND).is_dst;
}

static bool is_local_repeat(const Seasons *seasons, Wall wall) {
    return !is_local_summer(seasons, wall) &&
           is_local_summer(seasons, wall - seasons->daylight.saving * MICROS_PER_SECOND);
}

/* dateutil's tzlocal() has this year's two offsets in every year, and asks only which applies. */
static const Period *season_at(const Seasons *seasons, Wall wall, bool fold) {
    bool is_summer = is_local_repeat(seasons, wall) ? !fold : is_local_summer(seasons, wall);
    return is_summer ? &seasons->daylight : &seasons->standard;
}

/* The wall time by which dateutil 2 looks a period up. Where daylight saving sets the clocks back,
 * as in Ireland's winter, it puts each change an hour late. */
static Wall old_tzfile_wall(const Zone *zone, Wall wall) {
    const int64_t hour = 3600 * MICROS_PER_SECOND;
    const Period *before = zone_period_at_wall(zone, wall - 2 * hour, false);
    const Period *after = zone_period_at_wall(zone, wall + hour, true);
    const Period *lower = before->offset < after->offset ? before : after;
    return before->is_dst != after->is_dst && before->offset != after->offset && lower->is_dst
               ? wall - hour
               : wall;
}

/* dateutil 2 keeps a zone's first offset until 1901, and its standard time from 2038. Where the
 * clocks skip a time, it takes the offset that follows. */
static const Period *old_tzfile_period(const Zone *zone, Wall wall, bool fold) {
    const Wall last = INT32_MAX * MICROS_PER_SECOND;
    const int64_t half_year = 182 * MICROS_PER_DAY;
    if (wall < -last) {
        return zone_period_at_wall(zone, -10 * last, false);
    }
    if (wall > last) {
        const Period *january = zone_period_at_wall(zone, last, false);
        return january->is_dst ? zone_period_at_wall(zone, last - half_year, false) : january;
    }
    wall = old_tzfile_wall(zone, wall);
    const Period *before = zone_period_at_wall(zone, wall, false);
    const Period *after = zone_period_at_wall(zone, wall, true);
    return fold || after->offset > before->offset ? after : before;
}

static const Period *period_at_wall(const Tz *tz, Wall wall, bool fold) {
    return tz->is_dateutil_2 ? old_tzfile_period(tz->zone, wall, fold)
                             : zone_period_at_wall(tz->zone, wall, fold);
}

static int64_t tz_offset(const Tz *tz, Wall wall, bool fold) {
    if (tz->seasons) {
        return season_at(tz->seasons, wall, fold)->offset * MICROS_PER_SECOND;
    }
    return tz->zone ? period_at_wall(tz, wall, fold)->offset * MICROS_PER_SECOND : tz->offset;
}

int64_t tz_gap(const Tz *tz, Wall wall) {
    if (tz->is_dateutil_2 && llabs(wall) <= INT32_MAX * MICROS_PER_SECOND) {
        return tz_gap(&(Tz){.zone = tz->zone}, old_tzfile_wall(tz->zone, wall));
    }
    return tz_offset(tz, wall, true) - tz_offset(tz, wall, false);
}

Wall tz_wall_at(const Tz *tz, Instant instant, bool *fold) {
    if (tz->seasons) {
        const Period *season = season_at(tz->seasons, instant + tz->offset, true);
        Wall wall = instant + season->offset * MICROS_PER_SECOND;
        *fold = !season->is_dst && is_local_repeat(tz->seasons, wall);
        return wall;
    }
    if (tz->is_dateutil_2 && llabs(instant) > INT32_MAX * MICROS_PER_SECOND) {
        *fold = false;
        return instant + tz_offset(tz, instant, false);
    }
    if (tz->zone) {
        Wall wall =
            instant + zone_period_at_instant(tz->zone, instant, fold)->offset * MICROS_PER_SECOND;
        if (tz->is_dateutil_2 && old_tzfile_wall(tz->zone, wall) != wall) {
            *fold |= tz_gap(tz, wall) < 0;
        }
        return wall;
    }
    *fold = false;
    return instant + tz->offset;
}

static bool has_periods(const Tz *tz) {
    return tz->zone || tz->seasons;
}

static const Period *period_for(const Tz *tz, const TzQuery *query) {
    if (tz->seasons) {
        return query ? season_at(tz->seasons, query->wall, query->fold) : NULL;
    }
    if (query) {
        return period_at_wall(tz, query->wall, query->fold);
    }
    return tz->is_dateutil_2 ? NULL : zone_only_period(tz->zone);
}

bool tz_query_offset(const Tz *tz, const TzQuery *query, int64_t *offset) {
    if (!tz || (has_periods(tz) && !query && !period_for(tz, NULL))) {
        return false;
    }
    *offset = query ? tz_offset(tz, query->wall, query->fold) : tz_offset(tz, 0, false);
    return true;
}

Value tz_utcoffset(Vm *vm, const Tz *tz, const TzQuery *query) {
    int64_t offset;
    return tz_query_offset(tz, query, &offset) ? timedelta_from_micros(vm, int_value(offset))
                                               : NONE;
}

int tz_dst_flag(const Tz *tz, const TzQuery *query) {
    if (!tz || tz->object.type == &TIMEZONE_CLASS || tz == &PYDANTIC_UTC) {
        return -1;
    }
    if (!has_periods(tz)) {
        return 0;
    }
    const Period *period = period_for(tz, query);
    return period ? period->is_dst : -1;
}

Value tz_dst(Vm *vm, const Tz *tz, const TzQuery *query) {
    int flag = tz_dst_flag(tz, query);
    if (flag < 0) {
        return NONE;
    }
    int saving = flag ? period_for(tz, query)->saving : 0;
    if (flag && query && tz->by_neighbours &&
        !zone_evident_saving(tz->zone, query->wall, query->fold, &saving)) {
        return raise_error(vm, &UnsupportedError,
                           "dateutil's dst() in a summer when standard time moved");
    }
    return timedelta_from_micros(vm, int_value(saving * MICROS_PER_SECOND));
}

bool buffer_add_offset(Buffer *out, int64_t offset, const char *separator) {
    Civil size = civil_of(llabs(offset));
    buffer_add_byte(out, offset < 0 ? '-' : '+');
    buffer_add_digits(out, size.hour, 2);
    buffer_add_string(out, separator);
    buffer_add_digits(out, size.minute, 2);
    if (size.second || size.microsecond) {
        buffer_printf(out, "%s%02d", separator, size.second);
    }
    if (size.microsecond) {
        buffer_printf(out, ".%06d", size.microsecond);
    }
    return !out->failed;
}

Value tz_tzname(Vm *vm, const Tz *tz, const TzQuery *query) {
    if (!tz) {
        return NONE;
    }
    if (has_periods(tz)) {
        const Period *period = period_for(tz, query);
        return period ? str_value(period->abbreviation) : NONE;
    }
    if (!is_absent(tz->name)) {
        return tz->name;
    }
    Buffer out = {vm};
    buffer_add_string(&out, "UTC");
    if (tz->offset) {
        buffer_add_offset(&out, tz->offset, ":");
    }
    return buffer_value(&out);
}

/* Only datetime.timezone checks its argument; the other classes guess at what else it may be. */
static Value refuse_argument(Vm *vm, Value self, Value argument) {
    return raise_error_with(vm,
                            self.object->type == &TIMEZONE_CLASS ? &TypeError : &UnsupportedError,
                            wrong_type(argument), "the argument must be a datetime, not '%s'",
                            value_type_name(argument));
}

static Value ask(Vm *vm, Value self, Value argument,
                 Value (*question)(Vm *, const Tz *, const TzQuery *)) {
    const Moment *moment = object_as(argument, &DATETIME_CLASS);
    if (!moment && !is_none(argument)) {
        return refuse_argument(vm, self, argument);
    }
    return question(vm, tz_in(self), moment ? &(TzQuery){moment->wall, moment->fold} : NULL);
}

static Value tzinfo_utcoffset(Vm *vm, Value self, const Value *args) {
    return ask(vm, self, args[0], tz_utcoffset);
}

static Value tzinfo_dst(Vm *vm, Value self, const Value *args) {
    return ask(vm, self, args[0], tz_dst);
}

static Value tzinfo_tzname(Vm *vm, Value self, const Value *args) {
    return ask(vm, self, args[0], tz_tzname);
}

static const Builtin TZINFO_METHODS[] = {
    {"utcoffset", "dt, /", tzinfo_utcoffset},
    {"dst", "dt, /", tzinfo_dst},
    {"tzname", "dt, /", tzinfo_tzname},
    {NULL},
};

/* fromutc is the hook that astimezone calls, and each class treats direct callers differently. */
const Class TZINFO_CLASS = {"tzinfo", "datetime", .methods = TZINFO_METHODS,
                            .unsupported = "fromutc"};

static Value timezone_construct(Vm *vm, Value self, const Value *args) {
    const Timedelta *offset = timedelta_in(args[0]);
    if (!offset || (!is_absent(args[1]) && args[1].kind != VALUE_STR)) {
        return raise_error(vm, &TypeError, "timezone() takes a timedelta and, optionally, a str");
    }
    int64_t micros =
        offset->days == 0 || offset->days == -1 ? offset->total.integer : MICROS_PER_DAY;
    return tz_result(timezone_new(vm, micros, args[1]));
}

static Value get_utc(Vm *vm, Value self) {
    return tz_value(&TIMEZONE_UTC);
}

static Value get_min(Vm *vm, Value self) {
    return tz_result(timezone_new(vm, MICROS_PER_MINUTE - MICROS_PER_DAY, ABSENT));
}

static Value get_max(Vm *vm, Value self) {
    return tz_result(timezone_new(vm, MICROS_PER_DAY - MICROS_PER_MINUTE, ABSENT));
}

static Value name_of(Vm *vm, Value self) {
    return tz_tzname(vm, tz_in(self), NULL);
}

static Value hash_offset(Vm *vm, Value self) {
    return int_value(tz_in(self)->offset);
}

static Value timezone_repr(Vm *vm, Value self) {
    const Tz *tz = tz_in(self);
    if (tz == &TIMEZONE_UTC) {
        return STR("datetime.timezone.utc");
    }
    Buffer out = {vm};
    buffer_add_string(&out, "datetime.timezone(");
    buffer_add_repr(&out, tz_utcoffset(vm, tz, NULL));
    if (!is_absent(tz->name)) {
        buffer_add_string(&out, ", ");
        buffer_add_repr(&out, tz->name);
    }
    buffer_add_byte(&out, ')');
    return buffer_value(&out);
}

static Value timezone_compare(Vm *vm, CompareOp op, Value self, Value other) {
    const Tz *that = object_as(other, &TIMEZONE_CLASS);
    if (!that || (op != OP_EQ && op != OP_NE)) {
        return ABSENT;
    }
    return bool_value(order_satisfies(op, tz_in(self)->offset != that->offset));
}

static const Property TIMEZONE_PROPERTIES[] = {
    {"utc", get_utc},
    {"min", get_min},
    {"max", get_max},
    {NULL},
};

const Class TIMEZONE_CLASS = {
    "timezone",
    "datetime",
    &TZINFO_CLASS,
    .properties = TIMEZONE_PROPERTIES,
    .private_members = "__getinitargs__",
    .str = name_of,
    .repr = timezone_repr,
    .hash = hash_offset,
    .compare = timezone_compare,
};

const Type TIMEZONE_TYPE = {
    {&METACLASS},
    &TIMEZONE_CLASS,
    {"timezone", "offset, name?", timezone_construct},
    "utc min max",
};

static Value pydantic_repr(Vm *vm, Value self) {
    return STR("TzInfo(0)");
}

/* It orders itself against any tzinfo with a fixed offset. */
static Value pydantic_compare(Vm *vm, CompareOp op, Value self, Value other) {
    int64_t offset;
    if (!tz_query_offset(tz_in(other), NULL, &offset)) {
        return ABSENT;
    }
    return bool_value(order_satisfies(op, THREE_WAY(0, offset)));
}

static const Class PYDANTIC_CLASS = {
    "TzInfo",
    "pydantic_core._pydantic_core",
    &TZINFO_CLASS,
    .private_members = "__deepcopy__ __module__",
    .str = name_of,
    .repr = pydantic_repr,
    .hash = hash_offset,
    .compare = pydantic_compare,
};

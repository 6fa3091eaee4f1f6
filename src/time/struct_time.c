/* Named tuples: each is a tuple, with names for its items and for a few values beyond them. */
#include "time/struct_time.h"

#include "time/numbers.h"
#include "value/containers.h"
#include "value/str.h"

enum { TIME_ITEMS = 9, TIME_ZONE = TIME_ITEMS, TIME_OFFSET, MOST_VALUES };

typedef struct {
    Object object;
    const char *const *names; /* of `values`; ends with NULL */
    Value values[MOST_VALUES];
    Value tuple; /* of the first values */
} NamedTuple;

static Value named_unwrap(Vm *vm, Value self) {
    return ((const NamedTuple *)self.object)->tuple;
}

static Value named_getattr(Vm *vm, Value self, Text name) {
    const NamedTuple *named = (const NamedTuple *)self.object;
    for (size_t i = 0; named->names[i]; i++) {
        if (text_is(name, named->names[i])) {
            return named->values[i];
        }
    }
    return ABSENT;
}

static Value named_repr(Vm *vm, Value self) {
    const NamedTuple *named = (const NamedTuple *)self.object;
    Buffer out = {vm};
    buffer_printf(&out, "%s.%s(", self.object->type->module, self.object->type->name);
    for (size_t i = 0; i < named->tuple.list->length; i++) {
        buffer_printf(&out, "%s%s=", i ? ", " : "", named->names[i]);
        buffer_add_repr(&out, named->values[i]);
    }
    buffer_add_byte(&out, ')');
    return buffer_value(&out);
}

static const Class STRUCT_TIME_CLASS = {
    "struct_time",
    "time",
    .unsupported = "n_fields n_sequence_fields n_unnamed_fields",
    .private_members = "__match_args__ __module__",
    .unwrap = named_unwrap,
    .getattr = named_getattr,
    .str = named_repr,
    .repr = named_repr,
};

static const Class ISO_CALENDAR_CLASS = {
    "IsoCalendarDate",        "datetime",        .unwrap = named_unwrap,
    .getattr = named_getattr, .str = named_repr, .repr = named_repr,
};

static Value named_tuple_new(Vm *vm, NamedTuple named, size_t length) {
    named.tuple = tuple_of(vm, named.values, length);
    NamedTuple *copy = is_failed(named.tuple) ? NULL : vm_alloc(vm, sizeof *copy);
    if (copy) {
        *copy = named;
    }
    return object_value(copy);
}

TimeFields time_fields_at(Wall wall, int dst_flag) {
    Civil civil = civil_of(wall);
    return (TimeFields){civil, weekday_of(wall_day(wall)), day_of_year(civil), dst_flag, NONE,
                        NONE};
}

TimeFields time_fields_of(Moment moment) {
    if (!moment_has_date(moment)) {
        return time_fields_at(day_number(1900, 1, 1) * MICROS_PER_DAY + moment.wall, -1);
    }
    return time_fields_at(moment.wall,
                          tz_dst_flag(moment.tz, &(TzQuery){moment.wall, moment.fold}));
}

Value struct_time_new(Vm *vm, const TimeFields *fields) {
    static const char *const names[] = {"tm_year",  "tm_mon",  "tm_mday",   "tm_hour",
                                        "tm_min",   "tm_sec",  "tm_wday",   "tm_yday",
                                        "tm_isdst", "tm_zone", "tm_gmtoff", NULL};
    NamedTuple named = {{&STRUCT_TIME_CLASS}, names};
    size_t count = 0;
    for (; count <= FIELD_SECOND; count++) {
        named.values[count] = int_value(fields->civil.fields[count]);
    }
    named.values[count++] = int_value(fields->weekday);
    named.values[count++] = int_value(fields->year_day);
    named.values[count++] = int_value(fields->dst_flag);
    named.values[TIME_ZONE] = fields->zone;
    named.values[TIME_OFFSET] = fields->offset;
    return named_tuple_new(vm, named, count);
}

bool argument_time_fields(Vm *vm, Value argument, TimeFields *fields) {
    Value tuple = value_unwrap(vm, argument);
    if (tuple.kind != VALUE_TUPLE || tuple.list->length != TIME_ITEMS) {
        return vm_fail(vm, &TypeError, "a struct_time or a tuple of nine integers is required");
    }
    int n[TIME_ITEMS] = {0};
    for (size_t i = 0; i < TIME_ITEMS; i++) {
        if (!argument_c_int(vm, tuple.list->items[i], &n[i])) {
            return false;
        }
    }
    const NamedTuple *named = object_as(argument, &STRUCT_TIME_CLASS);
    *fields = (TimeFields){
        .civil = {.fields = {n[0], n[1], n[2], n[3], n[4], n[5]}},
        .weekday = (int)floor_modulo(n[6], 7),
        .year_day = n[7] ? n[7] : 1,
        .dst_flag = n[8],
        .zone = named ? named->values[TIME_ZONE] : NONE,
        .offset = named ? named->values[TIME_OFFSET] : NONE,
    };
    if (civil_fault(fields->civil) || n[6] < -1 || n[6] > 6 || n[7] < 0 || n[7] > 366) {
        return vm_fail(vm, &UnsupportedError, "a time tuple with a field out of range");
    }
    return true;
}

Value iso_calendar_new(Vm *vm, Wall wall) {
    static const char *const names[] = {"year", "week", "weekday", NULL};
    IsoWeek iso = wall_iso_week(wall);
    NamedTuple named = {
        {&ISO_CALENDAR_CLASS},
        names,
        {int_value(iso.year), int_value(iso.week), int_value(weekday_of(wall_day(wall)) + 1)},
    };
    return named_tuple_new(vm, named, 3);
}

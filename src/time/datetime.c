/* datetime.datetime: what it adds to date. */
#include "time/iso.h"
#include "time/struct_time.h"
#include "value/ops.h"
#include "value/unicode.h"

static Value get_min(Vm *vm, Value self) {
    return moment_value(vm, (Moment){{&DATETIME_CLASS}, FIRST_WALL});
}

static Value get_max(Vm *vm, Value self) {
    return moment_value(vm, (Moment){{&DATETIME_CLASS}, LAST_WALL});
}

static Value with_arguments(Vm *vm, Moment moment, const Value *args) {
    moment_read_arguments(vm, &moment, args, FIELD_YEAR);
    return moment_value(vm, moment);
}

static Value datetime_construct(Vm *vm, Value self, const Value *args) {
    return with_arguments(vm, (Moment){{&DATETIME_CLASS}}, args);
}

static Value datetime_replace(Vm *vm, Value self, const Value *args) {
    return with_arguments(vm, moment_of(self), args);
}

static Value datetime_now(Vm *vm, Value self, const Value *args) {
    const Tz *tz = NULL;
    argument_tz(vm, args[0], &tz);
    return moment_value(vm, moment_now(vm, calling_class(self), tz));
}

static Value datetime_utcnow(Vm *vm, Value self, const Value *args) {
    return moment_value(vm, (Moment){{calling_class(self)}, instant_now()});
}

static Value datetime_fromtimestamp(Vm *vm, Value self, const Value *args) {
    Moment moment = {{calling_class(self)}};
    if (!argument_tz(vm, args[1], &moment.tz) ||
        !argument_timestamp(vm, args[0], false, &moment.wall)) {
        return FAILED;
    }
    if (moment.tz) {
        moment_set_wall(vm, &moment, tz_wall_at(moment.tz, moment.wall, &moment.fold));
    } else if (check_local_time(vm, moment.wall)) {
        moment.wall = local_wall_at(vm, moment.wall, &moment.fold);
    }
    return moment_value(vm, moment);
}

static Value datetime_utcfromtimestamp(Vm *vm, Value self, const Value *args) {
    Moment moment = {{calling_class(self)}};
    argument_timestamp(vm, args[0], false, &moment.wall);
    return moment_value(vm, moment);
}

static Value datetime_strptime_method(Vm *vm, Value self, const Value *args) {
    Text text, format;
    return argument_text(vm, args[0], &text) && argument_text(vm, args[1], &format)
               ? datetime_strptime(vm, text, format)
               : FAILED;
}

static Value datetime_combine(Vm *vm, Value self, const Value *args) {
    const Moment *date = object_as(args[0], &DATE_CLASS), *time = object_as(args[1], &TIME_CLASS);
    if (!date || !time) {
        return raise_error_with(vm, &TypeError, wrong_types(args[0], args[1]),
                                "combine() takes a date and a time, not '%s' and '%s'",
                                value_type_name(args[0]), value_type_name(args[1]));
    }
    Wall wall = moment_date(*date, &DATE_CLASS).wall + time->wall;
    Moment moment = {{&DATETIME_CLASS}, wall, time->tz, time->fold};
    argument_tz(vm, args[2], &moment.tz);
    return moment_value(vm, moment);
}

static Value datetime_date(Vm *vm, Value self, const Value *args) {
    return moment_value(vm, moment_date(moment_of(self), &DATE_CLASS));
}

static Value datetime_time(Vm *vm, Value self, const Value *args) {
    Moment moment = moment_of(self);
    return moment_value(vm, (Moment){{&TIME_CLASS}, wall_clock(moment.wall), NULL, moment.fold});
}

static Value datetime_timetz(Vm *vm, Value self, const Value *args) {
    Moment moment = moment_of(self);
    return moment_value(vm,
                        (Moment){{&TIME_CLASS}, wall_clock(moment.wall), moment.tz, moment.fold});
}

static Value datetime_astimezone(Vm *vm, Value self, const Value *args) {
    Moment moment = moment_of(self);
    const Tz *tz = NULL;
    if (argument_tz(vm, args[0], &tz)) {
        moment_convert(vm, &moment, tz);
    }
    return moment_value(vm, moment);
}

static Value datetime_timestamp(Vm *vm, Value self, const Value *args) {
    Moment moment = moment_of(self);
    if (moment.tz) {
        return value_binary(vm, OP_DIV, int_value(moment_instant(moment)),
                            int_value(MICROS_PER_SECOND));
    }
    /* Rounded twice, as Python does for a naive one. */
    double fraction = (double)floor_modulo(moment.wall, MICROS_PER_SECOND) / 1e6;
    Instant instant = local_instant(vm, moment.wall, moment.fold);
    double seconds = (double)floor_divide(instant, MICROS_PER_SECOND);
    check_local_time(vm, moment.wall);
    return vm_failed(vm) ? FAILED : float_value(seconds + fraction);
}

static Value datetime_utctimetuple(Vm *vm, Value self, const Value *args) {
    Moment moment = moment_of(self);
    if (!moment_set_wall(vm, &moment, moment_instant(moment))) {
        return FAILED;
    }
    TimeFields fields = time_fields_at(moment.wall, 0);
    return struct_time_new(vm, &fields);
}

static Value datetime_isoformat(Vm *vm, Value self, const Value *args) {
    Text separator = TEXT("T");
    if (!argument_text(vm, args[0], &separator)) {
        return FAILED;
    }
    if (separator.length == 0 || unicode_offset(separator, 1) != separator.length) {
        return raise_error(vm, &TypeError, "isoformat() takes one character as its separator");
    }
    return iso_format(vm, moment_of(self), separator, args[1]);
}

static const Property PROPERTIES[] = {
    {"hour", moment_hour},
    {"minute", moment_minute},
    {"second", moment_second},
    {"microsecond", moment_microsecond},
    {"tzinfo", moment_tzinfo},
    {"fold", moment_fold},
    {"min", get_min},
    {"max", get_max},
    {"resolution", moment_resolution},
    {NULL},
};

static const Builtin METHODS[] = {
    {"isoformat", "sep?, timespec?", datetime_isoformat},
    {"date", "", datetime_date},
    {"time", "", datetime_time},
    {"timetz", "", datetime_timetz},
    {"replace", "year?, month?, day?, hour?, minute?, second?, microsecond?, tzinfo?, *, fold?",
     datetime_replace},
    {"astimezone", "tz?", datetime_astimezone},
    {"timestamp", "", datetime_timestamp},
    {"utctimetuple", "", datetime_utctimetuple},
    {"utcoffset", "", moment_utcoffset},
    {"dst", "", moment_dst},
    {"tzname", "", moment_tzname},
    {"now", "tz?", datetime_now},
    {"utcnow", "", datetime_utcnow},
    {"strptime", "date_string, format, /", datetime_strptime_method},
    {"fromtimestamp", "timestamp, tz?", datetime_fromtimestamp},
    {"utcfromtimestamp", "timestamp, /", datetime_utcfromtimestamp},
    {"combine", "date, time, tzinfo?", datetime_combine},
    {NULL},
};

const Class DATETIME_CLASS = {"datetime", "datetime", &DATE_CLASS, PROPERTIES, METHODS};

const Type DATETIME_TYPE = {
    {&METACLASS},
    &DATETIME_CLASS,
    {"datetime", "year, month, day, hour?, minute?, second?, microsecond?, tzinfo?, *, fold?",
     datetime_construct},
    "min max resolution today fromisoformat fromtimestamp fromordinal fromisocalendar now utcnow "
    "strptime utcfromtimestamp combine",
};

Value datetime_class_value(Vm *vm, Value unused) {
    return constant_value(&DATETIME_TYPE);
}

bool value_is_datetime(Value value, Instant *out) {
    const Moment *moment = object_as(value, &DATETIME_CLASS);
    if (moment && out) {
        *out = moment_instant(*moment);
    }
    return moment != NULL;
}

/* datetime.time. */
#include "time/iso.h"

static Value get_min(Vm *vm, Value self) {
    return moment_value(vm, (Moment){{calling_class(self)}, 0});
}

static Value get_max(Vm *vm, Value self) {
    return moment_value(vm, (Moment){{calling_class(self)}, MICROS_PER_DAY - 1});
}

static Value with_arguments(Vm *vm, Moment time, const Value *args) {
    moment_read_arguments(vm, &time, args, FIELD_HOUR);
    return moment_value(vm, time);
}

static Value time_construct(Vm *vm, Value self, const Value *args) {
    return with_arguments(vm, (Moment){{&TIME_CLASS}}, args);
}

static Value time_replace(Vm *vm, Value self, const Value *args) {
    return with_arguments(vm, moment_of(self), args);
}

static Value time_isoformat_method(Vm *vm, Value self, const Value *args) {
    return iso_format(vm, moment_of(self), TEXT(""), args[0]);
}

#define TIME_SIGNATURE "hour?, minute?, second?, microsecond?, tzinfo?, *, fold?"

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
    {"strftime", "format", moment_strftime},
    {"isoformat", "timespec?", time_isoformat_method},
    {"replace", TIME_SIGNATURE, time_replace},
    {"utcoffset", "", moment_utcoffset},
    {"dst", "", moment_dst},
    {"tzname", "", moment_tzname},
    {"fromisoformat", "time_string, /", iso_parse_method},
    {NULL},
};

const Class TIME_CLASS = {
    "time",
    "datetime",
    .properties = PROPERTIES,
    .methods = METHODS,
    .str = moment_str,
    .repr = moment_repr,
    .format = moment_format,
    .hash = moment_hash,
    .compare = moment_compare,
};

const Type TIME_TYPE = {
    {&METACLASS},
    &TIME_CLASS,
    {"time", TIME_SIGNATURE, time_construct},
    "min max resolution fromisoformat",
};

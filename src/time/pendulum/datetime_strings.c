/* A DateTime in the formats that have names. */
#include "time/pendulum/datetime_strings.h"

#include "time/pendulum/format.h"
#include "time/pendulum/moments.h"
#include "value/ops.h"
#include "value/str.h"

static Value to_time_string(Vm *vm, Value self, const Value *args) {
    return pendulum_format(vm, moment_of(self), TEXT("HH:mm:ss"));
}

static Value to_datetime_string(Vm *vm, Value self, const Value *args) {
    return pendulum_format(vm, moment_of(self), TEXT("YYYY-MM-DD HH:mm:ss"));
}

static Value to_day_datetime_string(Vm *vm, Value self, const Value *args) {
    return pendulum_format(vm, moment_of(self), TEXT("ddd, MMM D, YYYY h:mm A"));
}

static Value to_atom_string(Vm *vm, Value self, const Value *args) {
    return pendulum_format(vm, moment_of(self), TEXT("YYYY-MM-DDTHH:mm:ssZ"));
}

static Value to_cookie_string(Vm *vm, Value self, const Value *args) {
    return pendulum_format(vm, moment_of(self), TEXT("dddd, DD-MMM-YYYY HH:mm:ss zz"));
}

static Value to_rfc822_string(Vm *vm, Value self, const Value *args) {
    return pendulum_format(vm, moment_of(self), TEXT("ddd, DD MMM YY HH:mm:ss ZZ"));
}

static Value to_rfc850_string(Vm *vm, Value self, const Value *args) {
    return pendulum_format(vm, moment_of(self), TEXT("dddd, DD-MMM-YY HH:mm:ss zz"));
}

static Value to_rfc2822_string(Vm *vm, Value self, const Value *args) {
    return pendulum_format(vm, moment_of(self), TEXT("ddd, DD MMM YYYY HH:mm:ss ZZ"));
}

static Value to_iso8601_string(Vm *vm, Value self, const Value *args) {
    Value text = time_isoformat(vm, self);
    return moment_of(self).tz == &PENDULUM_UTC ? str_replace(vm, text, "+00:00", "Z") : text;
}

static const Builtin METHODS[] = {
    {"to_iso8601_string", "", to_iso8601_string},
    {"to_rfc3339_string", "", pendulum_for_json},
    {"to_time_string", "", to_time_string},
    {"to_datetime_string", "", to_datetime_string},
    {"to_day_datetime_string", "", to_day_datetime_string},
    {"to_atom_string", "", to_atom_string},
    {"to_w3c_string", "", to_atom_string},
    {"to_cookie_string", "", to_cookie_string},
    {"to_rfc822_string", "", to_rfc822_string},
    {"to_rfc1036_string", "", to_rfc822_string},
    {"to_rfc850_string", "", to_rfc850_string},
    {"to_rfc2822_string", "", to_rfc2822_string},
    {"to_rfc1123_string", "", to_rfc2822_string},
    {"to_rss_string", "", to_rfc2822_string},
    {NULL},
};

const Class PENDULUM_DATETIME_STRINGS = {"DateTime", "pendulum.datetime",
                                         &PENDULUM_DAYS_OF_DATETIME, .methods = METHODS};

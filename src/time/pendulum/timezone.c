/* pendulum's zones: how a name or a foreign tzinfo becomes one, and how wall times enter one. */
#include "time/pendulum/timezone.h"

#include <inttypes.h>
#include <stdlib.h>

#include "time/numbers.h"
#include "time/scanner.h"
#include "time/zone_database.h"
#include "value/number.h"
#include "value/str.h"

static const ErrorType InvalidTimezone = {"InvalidTimezone", &ValueError};
static const ErrorType NonExistingTime = {"NonExistingTime", &ValueError};
static const ErrorType AmbiguousTime = {"AmbiguousTime", &ValueError};
static const ErrorType RegionError = {"IsADirectoryError"};

static const Class EITHER_CLASS, NAMED_CLASS, FIXED_CLASS;

const Tz PENDULUM_UTC = {{&NAMED_CLASS}, .name = UTC_NAME};

const Tz *pendulum_tz_of(Moment moment) {
    return object_as(tz_value(moment.tz), &EITHER_CLASS);
}

static const Tz *named_zone(Vm *vm, Text name) {
    Scanner in = {name};
    if (scan_word(&in, TEXT("utc")) && scanner_done(&in)) {
        return &PENDULUM_UTC;
    }
    const Zone *zone = NULL;
    ZoneSearch result = zone_find(vm, name, &zone);
    if (result == ZONE_FOUND) {
        return tz_new(vm, (Tz){{&NAMED_CLASS}, zone, .name = str_value(name)});
    }
    const ErrorType *type = result == ZONE_UNKNOWN     ? &InvalidTimezone
                            : result == ZONE_IS_REGION ? &RegionError
                                                       : &ValueError;
    vm_fail(vm, type, "%s is not a time zone", value_describe(vm, str_value(name)));
    return NULL;
}

static const Tz *fixed_zone(Vm *vm, Value seconds) {
    if (seconds.kind != VALUE_INT || seconds.integer <= -SECONDS_PER_DAY ||
        seconds.integer >= SECONDS_PER_DAY) {
        /* pendulum makes one, and Python then rejects some of its uses but not others. */
        vm_fail(vm, &UnsupportedError, "a time zone offset of 24 hours or more");
        return NULL;
    }
    int minutes = abs((int)seconds.integer) / 60;
    Value name =
        str_printf(vm, "%c%02d:%02d", seconds.integer < 0 ? '-' : '+', minutes / 60, minutes % 60);
    return tz_new(
        vm, (Tz){{&FIXED_CLASS}, .offset = seconds.integer * MICROS_PER_SECOND, .name = name});
}

static const Tz *adopt(Vm *vm, const Tz *tz) {
    if (object_as(tz_value(tz), &EITHER_CLASS)) {
        return tz;
    }
    if (tz->is_dateutil_2) { /* it has no key, and no offset without a date */
        return fixed_zone(vm, int_value(0));
    }
    if (tz->zone) {
        return named_zone(vm, value_text(tz->name));
    }
    if (tz->seasons) {
        vm_fail(vm, &UnsupportedError, "tzlocal() as a zone of pendulum's; use 'local'");
        return NULL;
    }
    if (holds(vm, tz_tzname(vm, tz, NULL), OP_EQ, STR("UTC"))) {
        return &PENDULUM_UTC;
    }
    return fixed_zone(vm, int_value(tz->offset / MICROS_PER_SECOND));
}

static const Tz *zone_for_name(Vm *vm, Value name) {
    if (name.kind == VALUE_STR) {
        return named_zone(vm, value_text(name));
    }
    fail_duck_typing(vm, name, "lower");
    return NULL;
}

const Tz *pendulum_tz_for(Vm *vm, Value argument) {
    if (tz_in(argument)) {
        return adopt(vm, tz_in(argument));
    }
    argument = value_unwrap(vm, argument);
    if (is_absent(argument)) {
        return &PENDULUM_UTC;
    }
    if (is_none(argument) || holds(vm, argument, OP_EQ, STR("local"))) {
        Value name = local_name_for_pendulum(vm);
        return is_failed(name) ? NULL : named_zone(vm, value_text(name));
    }
    if (is_number(argument)) {
        Value seconds = product_of(vm, product_of(vm, argument, int_value(60)), int_value(60));
        return fixed_zone(vm, value_int(vm, seconds, ABSENT));
    }
    return zone_for_name(vm, argument);
}

Value pendulum_timezone(Vm *vm, Value name) {
    return tz_result(is_integer(name) ? fixed_zone(vm, name) : zone_for_name(vm, name));
}

bool pendulum_localize(Vm *vm, Moment *moment, const Tz *tz, bool strict) {
    moment->tz = tz;
    if (!tz || !tz->zone) {
        moment->fold &= !tz || tz->object.type != &FIXED_CLASS;
        return !vm_failed(vm);
    }
    int64_t gap = tz_gap(tz, moment->wall);
    if (strict && gap) {
        return vm_fail(vm, gap > 0 ? &NonExistingTime : &AmbiguousTime, "the clocks of %.*s %s",
                       TEXT_ARG(value_text(tz->name)),
                       gap > 0 ? "skip that time" : "show that time twice");
    }
    if (gap > 0) {
        moment_set_wall(vm, moment, moment->wall + (moment->fold ? gap : -gap));
        moment->fold = false;
    }
    return !vm_failed(vm);
}

static Value timezone_convert(Vm *vm, Value self, const Value *args) {
    const Moment *given = object_as(value_unwrap(vm, args[0]), &DATETIME_CLASS);
    if (!given) {
        fail_duck_typing(vm, args[0], "tzinfo");
        return FAILED;
    }
    Moment moment = *given;
    if (moment.tz) {
        moment_convert(vm, &moment, tz_in(self));
        return moment_value(vm, moment);
    }
    pendulum_localize(vm, &moment, tz_in(self), is_truthy(vm, args[1]));
    /* A DateTime is moved by its own addition, which sets the fold. */
    moment.fold |= moment.wall != given->wall && moment.object.type != &DATETIME_CLASS;
    return moment_value(vm, moment);
}

static Value timezone_datetime(Vm *vm, Value self, const Value *args) {
    Moment moment = {{&DATETIME_CLASS}, .fold = true};
    moment_read_fields(vm, &moment, args, FIELD_YEAR, FIELD_MICROSECOND);
    pendulum_localize(vm, &moment, tz_in(self), false);
    return moment_value(vm, moment);
}

static Value get_name(Vm *vm, Value self) {
    return tz_in(self)->name;
}

static Value get_offset(Vm *vm, Value self) {
    return int_value(tz_in(self)->offset / MICROS_PER_SECOND);
}

static Value identity_of(Vm *vm, Value self) {
    return self.object->type == &FIXED_CLASS ? get_offset(vm, self) : get_name(vm, self);
}

static Value timezone_hash(Vm *vm, Value self) {
    return value_hash(vm, identity_of(vm, self));
}

static Value timezone_compare(Vm *vm, CompareOp op, Value self, Value other) {
    if (op != OP_EQ && op != OP_NE) {
        return ABSENT;
    }
    bool equal = object_as(other, self.object->type) &&
                 holds(vm, identity_of(vm, self), OP_EQ, identity_of(vm, other));
    return bool_value(equal == (op == OP_EQ));
}

static Value named_repr(Vm *vm, Value self) {
    return str_printf(vm, "Timezone('%.*s')", TEXT_ARG(value_text(tz_in(self)->name)));
}

static Value fixed_repr(Vm *vm, Value self) {
    return str_printf(vm, "FixedTimezone(%" PRId64 ", name=\"%.*s\")", get_offset(vm, self).integer,
                      TEXT_ARG(value_text(tz_in(self)->name)));
}

static const Builtin METHODS[] = {
    {"convert", "dt, raise_on_unknown_times?", timezone_convert},
    {"datetime", "year, month, day, hour?, minute?, second?, microsecond?", timezone_datetime},
    {NULL},
};

static const Class EITHER_CLASS = {
    "PendulumTimezone",
    "pendulum.tz.timezone",
    &TZINFO_CLASS,
    .methods = METHODS,
    .private_members = "__abstractmethods__ __dict__ __module__ __slots__ __weakref__ _abc_impl",
    .hash = timezone_hash,
    .compare = timezone_compare,
};

static const Class NAMED_CLASS = {
    "Timezone",
    "pendulum.tz.timezone",
    &EITHER_CLASS,
    .properties = (const Property[]){{"name", get_name}, {"key", get_name}, {NULL}},
    .unsupported = "clear_cache from_file no_cache",
    .private_members = "__annotations__ _file_bytes _from_pickled_file _unpickle _weak_cache",
    .str = get_name,
    .repr = named_repr,
};

static const Class FIXED_CLASS = {
    "FixedTimezone",
    "pendulum.tz.timezone",
    &EITHER_CLASS,
    .properties = (const Property[]){{"name", get_name}, {"offset", get_offset}, {NULL}},
    .private_members = "__getinitargs__ _name _offset _utcoffset",
    .repr = fixed_repr,
};

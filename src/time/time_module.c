/* macros.time: Python's time module. */
#include <math.h>
#include <time.h>

#include "time/strftime.h"
#include "time/strptime.h"
#include "value/containers.h"
#include "value/ops.h"

static int64_t read_nanoseconds(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec * INT64_C(1000000000) + now.tv_nsec;
}

static Value time_time(Vm *vm, Value self, const Value *args) {
    return float_value((double)read_nanoseconds(CLOCK_REALTIME) / 1e9);
}

static Value time_time_ns(Vm *vm, Value self, const Value *args) {
    return int_value(read_nanoseconds(CLOCK_REALTIME));
}

static Value time_monotonic(Vm *vm, Value self, const Value *args) {
    return float_value((double)read_nanoseconds(CLOCK_MONOTONIC) / 1e9);
}

static Value time_monotonic_ns(Vm *vm, Value self, const Value *args) {
    return int_value(read_nanoseconds(CLOCK_MONOTONIC));
}

/* Gives what Python's gives, without the wait: a template must not be able to stall a run. */
static Value time_sleep(Vm *vm, Value self, const Value *args) {
    int64_t whole = 0;
    if (args[0].kind != VALUE_FLOAT && !argument_int(vm, args[0], &whole)) {
        return FAILED;
    }
    double seconds = args[0].kind == VALUE_FLOAT ? args[0].real : (double)whole;
    if (fabs(seconds) * 1e9 >= 0x1p63) {
        return raise_error(vm, &OverflowError, "timestamp too large to convert to C _PyTime_t");
    }
    return seconds >= 0 ? NONE : raise_error(vm, &ValueError, "sleep length must be non-negative");
}

typedef enum { IN_GMT, IN_LOCAL_ZONE } Clock;

/* The fields at a timestamp, or now when there is none. */
static bool fields_at(Vm *vm, Value timestamp, Clock clock, TimeFields *fields) {
    Wall wall = instant_now();
    if (is_given(timestamp) && !argument_timestamp(vm, timestamp, true, &wall)) {
        bool is_nan = timestamp.kind == VALUE_FLOAT && isnan(timestamp.real);
        if (!is_nan && vm_catch(vm, &ValueError)) {
            vm_fail(vm, &UnsupportedError, "a struct_time outside the years 1 to 9999");
        }
        return false;
    }
    if (clock == IN_LOCAL_ZONE && !local_zone_check(vm)) {
        return false;
    }
    Period period = clock == IN_GMT ? (Period){.abbreviation = TEXT("GMT")} : local_period(wall);
    wall += period.offset * MICROS_PER_SECOND;
    if (!wall_is_valid(wall)) {
        return vm_fail(vm, &UnsupportedError, "a struct_time outside the years 1 to 9999");
    }
    *fields = time_fields_at(wall, period.is_dst);
    fields->zone = str_value(period.abbreviation);
    fields->offset = int_value(period.offset);
    return true;
}

static bool fields_or_now(Vm *vm, Value argument, TimeFields *fields) {
    return is_absent(argument) ? fields_at(vm, NONE, IN_LOCAL_ZONE, fields)
                               : argument_time_fields(vm, argument, fields);
}

static Value time_gmtime(Vm *vm, Value self, const Value *args) {
    TimeFields fields;
    return fields_at(vm, args[0], IN_GMT, &fields) ? struct_time_new(vm, &fields) : FAILED;
}

static Value time_localtime(Vm *vm, Value self, const Value *args) {
    TimeFields fields;
    return fields_at(vm, args[0], IN_LOCAL_ZONE, &fields) ? struct_time_new(vm, &fields) : FAILED;
}

static Value time_ctime(Vm *vm, Value self, const Value *args) {
    TimeFields fields;
    return fields_at(vm, args[0], IN_LOCAL_ZONE, &fields)
               ? strftime_fields(vm, &fields, TEXT(CTIME_FORMAT))
               : FAILED;
}

static Value time_asctime(Vm *vm, Value self, const Value *args) {
    TimeFields fields;
    return fields_or_now(vm, args[0], &fields) ? strftime_fields(vm, &fields, TEXT(CTIME_FORMAT))
                                               : FAILED;
}

static Value time_mktime(Vm *vm, Value self, const Value *args) {
    TimeFields fields;
    return argument_time_fields(vm, args[0], &fields) && local_zone_check(vm)
               ? float_value((double)local_mktime(vm, fields.civil, fields.dst_flag))
               : FAILED;
}

static Value time_strftime_function(Vm *vm, Value self, const Value *args) {
    Text format;
    TimeFields fields;
    if (!argument_text(vm, args[0], &format) || !fields_or_now(vm, args[1], &fields)) {
        return FAILED;
    }
    if (text_has_byte(format, '\0')) {
        return raise_error(vm, &ValueError, "embedded null character");
    }
    return strftime_fields(vm, &fields, format);
}

static Value time_strptime(Vm *vm, Value self, const Value *args) {
    Text text, format = TEXT("%c");
    TimeFields fields;
    int fraction;
    return argument_text(vm, args[0], &text) && argument_text(vm, args[1], &format) &&
                   strptime_fields(vm, text, format, &fields, &fraction)
               ? struct_time_new(vm, &fields)
               : FAILED;
}

static Value get_timezone(Vm *vm, Value self) {
    return local_zone_check(vm) ? int_value(-local_seasons().standard.offset) : FAILED;
}

static Value get_altzone(Vm *vm, Value self) {
    return local_zone_check(vm) ? int_value(-local_seasons().daylight.offset) : FAILED;
}

static Value get_daylight(Vm *vm, Value self) {
    Seasons seasons = local_seasons();
    return local_zone_check(vm) ? int_value(seasons.standard.offset != seasons.daylight.offset)
                                : FAILED;
}

static Value get_tzname(Vm *vm, Value self) {
    if (!local_zone_check(vm)) {
        return FAILED;
    }
    Seasons seasons = local_seasons();
    return tuple_pair(vm, str_value(seasons.standard.abbreviation),
                      str_value(seasons.daylight.abbreviation));
}

/* The nine items of a struct_time, with tm_zone and tm_gmtoff. */
static Value get_struct_items(Vm *vm, Value self) {
    return int_value(11);
}

static Value module_repr(Vm *vm, Value self) {
    return STR("<module 'time' (built-in)>");
}

static const Property CONSTANTS[] = {
    {"timezone", get_timezone},
    {"altzone", get_altzone},
    {"daylight", get_daylight},
    {"tzname", get_tzname},
    {"_STRUCT_TM_ITEMS", get_struct_items},
    {NULL},
};

/* The numbers that Linux gives its clocks. */
static Value clock_id(Vm *vm, Value self, Text name) {
    static const char *const CLOCKS[] = {
        [0] = "CLOCK_REALTIME",
        [1] = "CLOCK_MONOTONIC",
        [2] = "CLOCK_PROCESS_CPUTIME_ID",
        [3] = "CLOCK_THREAD_CPUTIME_ID",
        [4] = "CLOCK_MONOTONIC_RAW",
        [7] = "CLOCK_BOOTTIME",
        [11] = "CLOCK_TAI",
    };
    for (size_t id = 0; id < COUNT_OF(CLOCKS); id++) {
        if (text_is_one_of(name, CLOCKS[id])) {
            return int_value((int64_t)id);
        }
    }
    return ABSENT;
}

static const Builtin FUNCTIONS[] = {
    {"time", "", time_time},
    {"time_ns", "", time_time_ns},
    {"monotonic", "", time_monotonic},
    {"monotonic_ns", "", time_monotonic_ns},
    {"perf_counter", "", time_monotonic},
    {"perf_counter_ns", "", time_monotonic_ns},
    {"sleep", "seconds, /", time_sleep},
    {"gmtime", "seconds?, /", time_gmtime},
    {"localtime", "seconds?, /", time_localtime},
    {"ctime", "seconds?, /", time_ctime},
    {"asctime", "tuple?, /", time_asctime},
    {"mktime", "tuple, /", time_mktime},
    {"strftime", "format, tuple?, /", time_strftime_function},
    {"strptime", "string, format?, /", time_strptime},
    {NULL},
};

static const Class TIME_MODULE_CLASS = {
    "module",
    .properties = CONSTANTS,
    .methods = FUNCTIONS,
    .unsupported = "clock_getres() "
                   "clock_gettime() clock_gettime_ns() clock_settime() clock_settime_ns() "
                   "get_clock_info() process_time() process_time_ns() pthread_getcpuclockid() "
                   "struct_time thread_time() thread_time_ns() tzset()",
    .private_members = MODULE_PRIVATE_MEMBERS,
    .getattr = clock_id,
    .repr = module_repr,
};

Value time_module_value(Vm *vm, Value unused) {
    static const Object module = {&TIME_MODULE_CLASS};
    return constant_value(&module);
}

/* What dates, datetimes and times of day have in common. */
#include "time/moment.h"

#include <math.h>
#include <time.h>

#include "time/iso.h"
#include "time/local_zone.h"
#include "time/numbers.h"
#include "time/strftime.h"
#include "value/str.h"

static const ErrorType CLibraryError = {"OSError"};

Value moment_value(Vm *vm, Moment moment) {
    Moment *copy = vm_failed(vm) ? NULL : vm_alloc(vm, sizeof *copy);
    if (copy) {
        *copy = moment;
    }
    return object_value(copy);
}

bool moment_set_civil(Vm *vm, Moment *moment, Civil civil) {
    const char *fault = civil_fault(civil);
    if (fault) {
        return vm_fail(vm, &ValueError, "%s", fault);
    }
    moment->wall = wall_of(civil);
    return true;
}

bool moment_set_wall(Vm *vm, Moment *moment, Wall wall) {
    if (!wall_is_valid(wall)) {
        return vm_fail(vm, &OverflowError, "date value out of range");
    }
    moment->wall = wall;
    return true;
}

bool moment_shift(Vm *vm, Moment *moment, const Timedelta *delta, int sign) {
    /* Any longer step is out of range too, and would overflow. */
    int64_t too_many = LAST_DAY - FIRST_DAY + 2;
    int64_t days = delta->days > too_many || delta->days < -too_many ? too_many : delta->days;
    int64_t step = days * MICROS_PER_DAY + (moment_has_clock(*moment) ? delta->rest : 0);
    moment->fold = false;
    return moment_set_wall(vm, moment, moment->wall + sign * step);
}

bool check_local_time(Vm *vm, Wall wall) {
    return (wall_day(wall) > FIRST_DAY + 1 && wall_day(wall) < LAST_DAY - 1) ||
           vm_fail(vm, &UnsupportedError, "local time within two days of the calendar's ends");
}

/* The fixed offset that astimezone() attaches, or NULL. */
static const Tz *local_timezone_at(Vm *vm, Instant instant) {
    if (!local_zone_check(vm)) {
        return NULL;
    }
    Period period = local_period(instant);
    return timezone_new(vm, period.offset * MICROS_PER_SECOND, str_value(period.abbreviation));
}

/* For astimezone(), which reads a skipped time at the offset in force when timestamp() puts it. */
static Instant naive_instant(Vm *vm, Moment moment) {
    Period period = local_period(local_instant(vm, moment.wall, moment.fold));
    return moment.wall - period.offset * MICROS_PER_SECOND;
}

bool moment_convert(Vm *vm, Moment *moment, const Tz *tz) {
    if (tz && tz_same(moment->tz, tz)) {
        return true;
    }
    if (!moment->tz && !check_local_time(vm, moment->wall)) {
        return false;
    }
    Instant instant = moment->tz ? moment_instant(*moment) : naive_instant(vm, *moment);
    if (!moment_set_wall(vm, moment, instant)) {
        return false;
    }
    tz = tz ? tz : local_timezone_at(vm, instant);
    if (!tz) {
        return false;
    }
    moment->tz = tz;
    return moment_set_wall(vm, moment, tz_wall_at(tz, moment->wall, &moment->fold));
}

bool moment_read_fields(Vm *vm, Moment *moment, const Value *args, CivilField first,
                        CivilField last) {
    Civil civil = civil_of(moment->wall);
    for (size_t i = first; i <= last; i++) {
        if (!argument_c_int(vm, args[i - first], &civil.fields[i])) {
            return false;
        }
    }
    return moment_set_civil(vm, moment, civil);
}

bool moment_read_arguments(Vm *vm, Moment *moment, const Value *args, CivilField first) {
    const Value *after_fields = args + (FIELD_COUNT - first);
    int fold = moment->fold;
    if (!argument_c_int(vm, after_fields[1], &fold) ||
        !moment_read_fields(vm, moment, args, first, FIELD_MICROSECOND)) {
        return false;
    }
    if (fold != 0 && fold != 1) {
        return vm_fail(vm, &ValueError, "fold must be either 0 or 1");
    }
    moment->fold = fold;
    return argument_tz(vm, after_fields[0], &moment->tz);
}

bool moment_offset(Moment moment, int64_t *offset) {
    TzQuery query = {moment.wall, moment.fold};
    return moment.tz && tz_query_offset(moment.tz, moment_has_date(moment) ? &query : NULL, offset);
}

Instant moment_instant(Moment moment) {
    int64_t offset = 0;
    moment_offset(moment, &offset);
    return moment.wall - offset;
}

Instant instant_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return now.tv_sec * MICROS_PER_SECOND + now.tv_nsec / 1000;
}

Moment moment_now(Vm *vm, const Class *type, const Tz *tz) {
    Moment now = {{type}, instant_now(), tz};
    now.wall = tz ? tz_wall_at(tz, now.wall, &now.fold) : local_wall_at(vm, now.wall, &now.fold);
    return now;
}

static bool split_timestamp(Vm *vm, Value argument, bool round_down, double *seconds,
                            double *micros) {
    if (argument.kind != VALUE_FLOAT) {
        int64_t integer = 0;
        bool read = argument_int(vm, argument, &integer);
        *seconds = (double)integer;
        return read;
    }
    if (isnan(argument.real)) {
        return vm_fail(vm, &ValueError, "Invalid value NaN (not a number)");
    }
    double fraction = modf(argument.real, seconds);
    *micros = round_down ? floor(fraction) * 1e6 : nearbyint(fraction * 1e6);
    return fabs(*seconds) < 0x1p63 ||
           vm_fail(vm, &OverflowError, "timestamp out of range for platform time_t");
}

bool argument_timestamp(Vm *vm, Value argument, bool round_down, Wall *wall) {
    double seconds = 0, micros = 0;
    if (!split_timestamp(vm, argument, round_down, &seconds, &micros)) {
        return false;
    }
    if (fabs(seconds) > 6.8e16) { /* the year no longer fits the C library's int */
        return vm_fail(vm, &CLibraryError, "[Errno 75] Value too large for defined data type");
    }
    *wall = fabs(seconds) < 1e12 ? (Wall)seconds * MICROS_PER_SECOND + (Wall)micros : INT64_MAX;
    return wall_is_valid(*wall) || vm_fail(vm, &ValueError, "the timestamp's year is out of range");
}

Value moment_hash(Vm *vm, Value self) {
    Moment moment = moment_of(self);
    moment.fold = false;
    return int_value(moment_instant(moment));
}

static Value incomparable(Vm *vm, CompareOp op, const char *left, const char *right) {
    if (op == OP_EQ || op == OP_NE) {
        return bool_value(op == OP_NE);
    }
    return raise_error(vm, &TypeError, "can't compare %s to %s", left, right);
}

static bool depends_on_fold(Moment moment) {
    return moment_has_date(moment) && tz_gap(moment.tz, moment.wall) != 0;
}

/* Within one zone the wall clocks are compared. Across zones a time that is repeated or skipped
 * equals no other, so that equal values hash alike. */
static Value compare_clocks(Vm *vm, CompareOp op, Moment a, Moment b) {
    int64_t a_offset = 0, b_offset = 0;
    if (!tz_same(a.tz, b.tz)) {
        bool aware = moment_offset(a, &a_offset);
        if (aware != moment_offset(b, &b_offset)) {
            return incomparable(vm, op, "an offset-naive value", "an offset-aware one");
        }
        if (aware && (op == OP_EQ || op == OP_NE) && (depends_on_fold(a) || depends_on_fold(b))) {
            return bool_value(op == OP_NE);
        }
    }
    return bool_value(order_satisfies(op, THREE_WAY(a.wall - a_offset, b.wall - b_offset)));
}

Value moment_compare(Vm *vm, CompareOp op, Value self, Value other) {
    Moment a = moment_of(self);
    const Moment *b = object_as(other, moment_has_date(a) ? &DATE_CLASS : &TIME_CLASS);
    if (!b) {
        return ABSENT;
    }
    if (moment_has_clock(a) == moment_has_clock(*b)) {
        return compare_clocks(vm, op, a, *b);
    }
    /* datetime objects to a date only when asked first, as a subclass of the left operand is. */
    if (a.object.type != &DATE_CLASS && b->object.type == &DATETIME_CLASS) {
        return bool_value(order_satisfies(op, THREE_WAY(wall_day(a.wall), wall_day(b->wall))));
    }
    return incomparable(vm, op, value_type_name(self), value_type_name(other));
}

Value moment_str(Vm *vm, Value self) {
    return iso_format(vm, moment_of(self), TEXT(" "), ABSENT);
}

void buffer_add_fields(Buffer *out, Moment moment, CivilField last) {
    Civil civil = civil_of(moment.wall);
    for (size_t i = moment_has_date(moment) ? FIELD_YEAR : FIELD_HOUR; i <= last; i++) {
        buffer_add_digits(out, civil.fields[i], 1);
        buffer_add_string(out, i < last ? ", " : "");
    }
}

void buffer_add_tzinfo(Buffer *out, Moment moment) {
    if (moment.tz) {
        buffer_add_string(out, ", tzinfo=");
        buffer_add_repr(out, tz_value(moment.tz));
    }
}

Value moment_repr(Vm *vm, Value self) {
    Moment moment = moment_of(self);
    Civil civil = civil_of(moment.wall);
    bool has_date = moment_has_date(moment);
    CivilField last = moment_has_clock(moment) ? FIELD_MICROSECOND : FIELD_DAY;
    while (last > FIELD_MINUTE && civil.fields[last] == 0) {
        last--;
    }
    Buffer out = {vm};
    buffer_printf(&out, "datetime.%s(", moment.object.type->name);
    buffer_add_fields(&out, moment, last);
    buffer_add_string(&out, moment.fold && has_date ? ", fold=1" : "");
    buffer_add_tzinfo(&out, moment);
    buffer_add_string(&out, moment.fold && !has_date ? ", fold=1)" : ")");
    return buffer_value(&out);
}

Value moment_format(Vm *vm, Value self, Text spec) {
    return spec.length ? strftime_moment(vm, moment_of(self), spec) : moment_str(vm, self);
}

Value moment_strftime(Vm *vm, Value self, const Value *args) {
    Text format;
    return argument_text(vm, args[0], &format) ? strftime_moment(vm, moment_of(self), format)
                                               : FAILED;
}

Value moment_hour(Vm *vm, Value self) {
    return int_value(civil_of(moment_of(self).wall).hour);
}

Value moment_minute(Vm *vm, Value self) {
    return int_value(civil_of(moment_of(self).wall).minute);
}

Value moment_second(Vm *vm, Value self) {
    return int_value(civil_of(moment_of(self).wall).second);
}

Value moment_microsecond(Vm *vm, Value self) {
    return int_value(civil_of(moment_of(self).wall).microsecond);
}

Value moment_tzinfo(Vm *vm, Value self) {
    return tz_value(moment_of(self).tz);
}

Value moment_fold(Vm *vm, Value self) {
    return int_value(moment_of(self).fold);
}

Value moment_resolution(Vm *vm, Value self) {
    return timedelta_from_micros(vm, int_value(1));
}

static Value ask_zone(Vm *vm, Value self, Value (*question)(Vm *, const Tz *, const TzQuery *)) {
    Moment moment = moment_of(self);
    TzQuery query = {moment.wall, moment.fold};
    return question(vm, moment.tz, moment_has_date(moment) ? &query : NULL);
}

Value moment_utcoffset(Vm *vm, Value self, const Value *args) {
    return ask_zone(vm, self, tz_utcoffset);
}

Value moment_dst(Vm *vm, Value self, const Value *args) {
    return ask_zone(vm, self, tz_dst);
}

Value moment_tzname(Vm *vm, Value self, const Value *args) {
    return ask_zone(vm, self, tz_tzname);
}

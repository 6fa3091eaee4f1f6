/* datetime.date, and the members that datetime inherits from it. */
#include "time/iso.h"
#include "time/numbers.h"
#include "time/strftime.h"

static Value get_year(Vm *vm, Value self) {
    return int_value(civil_of(moment_of(self).wall).year);
}

static Value get_month(Vm *vm, Value self) {
    return int_value(civil_of(moment_of(self).wall).month);
}

static Value get_day(Vm *vm, Value self) {
    return int_value(civil_of(moment_of(self).wall).day);
}

static Value get_min(Vm *vm, Value self) {
    return moment_value(vm, (Moment){{&DATE_CLASS}, FIRST_WALL});
}

static Value get_max(Vm *vm, Value self) {
    return moment_value(vm, (Moment){{&DATE_CLASS}, LAST_DAY * MICROS_PER_DAY});
}

static Value get_resolution(Vm *vm, Value self) {
    return timedelta_from_micros(vm, int_value(MICROS_PER_DAY));
}

static Value with_fields(Vm *vm, Moment date, const Value *args) {
    moment_read_fields(vm, &date, args, FIELD_YEAR, FIELD_DAY);
    return moment_value(vm, date);
}

static Value date_construct(Vm *vm, Value self, const Value *args) {
    return with_fields(vm, (Moment){{&DATE_CLASS}}, args);
}

static Value date_replace(Vm *vm, Value self, const Value *args) {
    return with_fields(vm, moment_of(self), args);
}

static Value date_today(Vm *vm, Value self, const Value *args) {
    Moment now = moment_now(vm, calling_class(self), NULL);
    return moment_value(vm, moment_has_clock(now) ? now : moment_date(now, calling_class(self)));
}

static Value date_fromtimestamp(Vm *vm, Value self, const Value *args) {
    Moment moment = {{calling_class(self)}};
    if (!argument_timestamp(vm, args[0], true, &moment.wall)) {
        return FAILED;
    }
    moment_set_wall(vm, &moment, local_wall_at(vm, moment.wall, &moment.fold));
    return moment_value(vm, moment_date(moment, calling_class(self)));
}

static Value date_fromordinal(Vm *vm, Value self, const Value *args) {
    int ordinal = 0;
    if (!argument_c_int(vm, args[0], &ordinal)) {
        return FAILED;
    }
    if (ordinal < 1 || ordinal > LAST_DAY - FIRST_DAY + 1) {
        return raise_error(vm, &ValueError, "ordinal %d is out of range", ordinal);
    }
    return moment_value(
        vm, (Moment){{calling_class(self)}, FIRST_WALL + (ordinal - 1) * MICROS_PER_DAY});
}

static Value date_fromisocalendar(Vm *vm, Value self, const Value *args) {
    int parts[3] = {0};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (!argument_c_int(vm, args[i], &parts[i])) {
            return vm_catch(vm, &OverflowError)
                       ? raise_error(vm, &ValueError, "ISO calendar component out of range")
                       : FAILED;
        }
    }
    int64_t day;
    if (!iso_week_find(parts[0], parts[1], parts[2], &day)) {
        return raise_error(vm, &ValueError, "ISO calendar component out of range");
    }
    return moment_value(vm, (Moment){{calling_class(self)}, day * MICROS_PER_DAY});
}

static Value date_toordinal(Vm *vm, Value self, const Value *args) {
    return int_value(wall_day(moment_of(self).wall) - FIRST_DAY + 1);
}

static Value date_weekday(Vm *vm, Value self, const Value *args) {
    return int_value(weekday_of(wall_day(moment_of(self).wall)));
}

static Value date_isoweekday(Vm *vm, Value self, const Value *args) {
    return int_value(weekday_of(wall_day(moment_of(self).wall)) + 1);
}

static Value date_isocalendar(Vm *vm, Value self, const Value *args) {
    return iso_calendar_new(vm, moment_of(self).wall);
}

static Value date_isoformat(Vm *vm, Value self, const Value *args) {
    return iso_format(vm, moment_date(moment_of(self), &DATE_CLASS), TEXT(""), ABSENT);
}

static Value date_ctime(Vm *vm, Value self, const Value *args) {
    return strftime_moment(vm, moment_of(self), TEXT("%a %b %e %H:%M:%S %4Y"));
}

static Value date_timetuple(Vm *vm, Value self, const Value *args) {
    TimeFields fields = time_fields_of(moment_of(self));
    return struct_time_new(vm, &fields);
}

static Value subtract_moments(Vm *vm, Moment left, Moment right) {
    /* A subclass on the right has the first say, and pendulum's DateTime takes it. */
    if (moment_has_clock(left) != moment_has_clock(right) ||
        (moment_has_clock(right) && right.object.type != &DATETIME_CLASS)) {
        return ABSENT;
    }
    if (!left.tz != !right.tz) {
        return raise_error(vm, &TypeError,
                           "can't subtract offset-naive and offset-aware datetimes");
    }
    int64_t micros = tz_same(left.tz, right.tz) ? left.wall - right.wall
                                                : moment_instant(left) - moment_instant(right);
    return timedelta_from_micros(vm, int_value(micros));
}

static Value date_binary(Vm *vm, BinaryOp op, Value left, Value right) {
    const Moment *first = object_as(left, &DATE_CLASS), *second = object_as(right, &DATE_CLASS);
    if (op == OP_SUB && first && second) {
        return subtract_moments(vm, *first, *second);
    }
    const Timedelta *delta = timedelta_in(first ? right : left);
    if (!delta || !(op == OP_ADD || (op == OP_SUB && first))) {
        return ABSENT;
    }
    Moment moment = moment_of(first ? left : right);
    moment_shift(vm, &moment, delta, op == OP_ADD ? 1 : -1);
    return moment_value(vm, moment);
}

static const Property PROPERTIES[] = {
    {"year", get_year}, {"month", get_month},           {"day", get_day}, {"min", get_min},
    {"max", get_max},   {"resolution", get_resolution}, {NULL},
};

static const Builtin METHODS[] = {
    {"strftime", "format", moment_strftime},
    {"isoformat", "", date_isoformat},
    {"ctime", "", date_ctime},
    {"replace", "year?, month?, day?", date_replace},
    {"weekday", "", date_weekday},
    {"isoweekday", "", date_isoweekday},
    {"isocalendar", "", date_isocalendar},
    {"toordinal", "", date_toordinal},
    {"timetuple", "", date_timetuple},
    {"today", "", date_today},
    {"fromisoformat", "date_string, /", iso_parse_method},
    {"fromtimestamp", "timestamp, /", date_fromtimestamp},
    {"fromordinal", "ordinal, /", date_fromordinal},
    {"fromisocalendar", "year, week, day", date_fromisocalendar},
    {NULL},
};

const Class DATE_CLASS = {
    "date",
    "datetime",
    .properties = PROPERTIES,
    .methods = METHODS,
    .private_members = "__add__ __radd__ __rsub__ __sub__",
    .str = moment_str,
    .repr = moment_repr,
    .format = moment_format,
    .hash = moment_hash,
    .binary = date_binary,
    .compare = moment_compare,
};

const Type DATE_TYPE = {
    {&METACLASS},
    &DATE_CLASS,
    {"date", "year, month, day", date_construct},
    "min max resolution today fromisoformat fromtimestamp fromordinal fromisocalendar",
};

/* macros.dateutil, and its modules that are only a few names: easter, parser, and datetime. */
#include "time/dateutil/modules.h"

#include "time/dateutil/parser.h"
#include "time/dateutil/tz.h"
#include "time/moment.h"
#include "time/numbers.h"

Value module_constant(const ModuleConstant *members, Text name) {
    for (; members->name; members++) {
        if (text_is(name, members->name)) {
            return constant_value(members->object);
        }
    }
    return ABSENT;
}

static Value datetime_getattr(Vm *vm, Value self, Text name) {
    static const ModuleConstant members[] = {
        {"date", &DATE_TYPE},
        {"datetime", &DATETIME_TYPE},
        {"time", &TIME_TYPE},
        {"timedelta", &TIMEDELTA_TYPE},
        {"timezone", &TIMEZONE_TYPE},
        {"UTC", &TIMEZONE_UTC},
        {NULL},
    };
    return module_constant(members, name);
}

static const Class DATETIME_MODULE_CLASS = {
    "module",
    .unsupported = "MAXYEAR MINYEAR datetime_CAPI sys tzinfo",
    .private_members = SOURCE_MODULE_PRIVATE_MEMBERS " __all__",
    .getattr = datetime_getattr,
};

const Object DATETIME_MODULE = {&DATETIME_MODULE_CLASS};

enum { EASTER_JULIAN = 1, EASTER_ORTHODOX, EASTER_WESTERN };

/* Each gives the day of March, running on into April. The first is Meeus's rule for the Julian
 * calendar, and the second the Gregorian rule in Lichtenberg's form. */
static int julian_easter(int year) {
    int moon = (year % 19 * 19 + 15) % 30;
    return 22 + moon + (2 * (year % 4) + 4 * (year % 7) - moon + 34) % 7;
}

static int gregorian_easter(int year) {
    int century = year / 100, cycle = year % 19;
    int skipped_leap_days = (3 * century + 3) / 4;
    int moon = (19 * cycle + 15 + skipped_leap_days - (8 * century + 13) / 25) % 30;
    int full_moon = 21 + moon - (moon + cycle / 11) / 29;
    return full_moon + 7 - (weekday_of(day_number(year, 3, full_moon)) + 1) % 7;
}

static Value easter(Vm *vm, Value self, const Value *args) {
    Value year = value_unwrap(vm, args[0]), method = value_or(args[1], int_value(EASTER_WESTERN));
    if (!holds(vm, int_value(EASTER_JULIAN), OP_LE, method) ||
        !holds(vm, method, OP_LE, int_value(EASTER_WESTERN))) {
        return raise_error(vm, &ValueError, "invalid method");
    }
    /* Beyond its documented years, dateutil's Orthodox date runs off the end of a month. */
    if (year.kind != VALUE_INT || method.kind != VALUE_INT || year.integer < FIRST_YEAR ||
        year.integer > (method.integer == EASTER_ORTHODOX ? 4099 : LAST_YEAR)) {
        return raise_error(vm, &UnsupportedError, "easter() of other than a year in its range");
    }
    int y = (int)year.integer;
    int day = method.integer == EASTER_WESTERN ? gregorian_easter(y) : julian_easter(y);
    if (method.integer == EASTER_ORTHODOX) {
        day += y > 1600 ? y / 100 - y / 400 - 2 : 10;
    }
    return moment_value(vm, (Moment){{&DATE_CLASS}, day_number(y, 3, day) * MICROS_PER_DAY});
}

static Value easter_getattr(Vm *vm, Value self, Text name) {
    static const char *const methods[] = {"EASTER_JULIAN", "EASTER_ORTHODOX", "EASTER_WESTERN"};
    for (int method = EASTER_JULIAN; method <= EASTER_WESTERN; method++) {
        if (text_is(name, methods[method - 1])) {
            return int_value(method);
        }
    }
    return text_is(name, "datetime") ? constant_value(&DATETIME_MODULE) : ABSENT;
}

static const Class EASTER_MODULE_CLASS = {
    "module",
    .methods = (const Builtin[]){{"easter", "year, method?", easter}, {NULL}},
    .private_members = SOURCE_MODULE_PRIVATE_MEMBERS " __all__",
    .getattr = easter_getattr,
};

static const Builtin PARSER_FUNCTIONS[] = {
    {"isoparse", "str_in", dateutil_isoparse},
    {"parse",
     "timestr, parserinfo?, *, default?, ignoretz?, tzinfos?, dayfirst?, yearfirst?, fuzzy?, "
     "fuzzy_with_tokens?",
     dateutil_parse},
    {NULL},
};

static const Class PARSER_MODULE_CLASS = {
    "module",
    .methods = PARSER_FUNCTIONS,
    .unsupported = "DEFAULTPARSER DEFAULTTZPARSER ParserError UnknownTimezoneWarning isoparser "
                   "parser parserinfo",
    .private_members = SOURCE_MODULE_PRIVATE_MEMBERS " __all__ __path__",
    .getattr = refuse_internals,
};

static Value dateutil_getattr(Vm *vm, Value self, Text name) {
    static const Object easter_module = {&EASTER_MODULE_CLASS};
    static const Object parser_module = {&PARSER_MODULE_CLASS};
    static const ModuleConstant members[] = {
        {"relativedelta", &RELATIVEDELTA_MODULE},
        {"tz", &TZ_MODULE},
        {"parser", &parser_module},
        {"easter", &easter_module},
        {NULL},
    };
    return module_constant(members, name);
}

static const Class DATEUTIL_CLASS = {
    "module",
    .unsupported = "rrule sys utils zoneinfo",
    .private_members = SOURCE_MODULE_PRIVATE_MEMBERS
    " __all__ __getattr__ __path__ __version__ _common _tzdata_impl _version",
    .getattr = dateutil_getattr,
};

Value dateutil_module_value(Vm *vm, Value unused) {
    static const Object module = {&DATEUTIL_CLASS};
    return constant_value(&module);
}

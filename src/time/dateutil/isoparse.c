/* dateutil.parser.isoparse. Beyond fromisoformat it reads a bare year or month, a day of the year
 * and 24:00; its offsets have no seconds. */
#include "time/dateutil/parser.h"
#include "time/dateutil/tz.h"
#include "time/moment.h"
#include "time/scanner.h"
#include "value/ops.h"
#include "value/str.h"

/* What follows the year: nothing, "-" MM, or ["-"] MM ["-"] DD with both dashes or neither. */
static bool scan_month_and_day(Scanner *in, Civil *civil) {
    if (scanner_done(in)) {
        return true;
    }
    bool dashes = scan_byte(in, '-');
    if (!scan_number(in, 2, 2, &civil->month)) {
        return false;
    }
    return (dashes && scanner_done(in)) ||
           ((!dashes || scan_byte(in, '-')) && scan_number(in, 2, 2, &civil->day));
}

/* Or else: ["-"] ("W" WW [["-"] D] | DDD). A week 53 that the year lacks runs into the next. */
static bool scan_counted_day(Scanner *in, int year, int64_t *day) {
    bool dashes = scan_byte(in, '-');
    int count = 0, weekday = 1;
    if (!scan_byte(in, 'W')) {
        bool found = scan_number(in, 3, 3, &count);
        *day = day_number(year, 1, count);
        return found && count >= 1 && count <= days_in_year(year);
    }
    if (!scan_number(in, 2, 2, &count) ||
        (!scanner_done(in) && (scan_byte(in, '-') != dashes || !scan_number(in, 1, 1, &weekday)))) {
        return false;
    }
    *day = iso_week_day(year, count, weekday);
    return count >= 1 && count <= 53 && weekday >= 1 && weekday <= 7;
}

static bool scan_date(Vm *vm, Scanner *in, Civil *civil) {
    if (!scan_number(in, 4, 4, &civil->year) || civil->year < FIRST_YEAR) {
        return false;
    }
    Scanner after_year = *in;
    if (scan_month_and_day(in, civil)) {
        return true;
    }
    *in = after_year;
    Moment date = {{&DATE_CLASS}};
    int64_t day;
    if (!scan_counted_day(in, civil->year, &day) ||
        !moment_set_wall(vm, &date, day * MICROS_PER_DAY)) {
        return false;
    }
    *civil = civil_of(date.wall);
    return true;
}

static bool at_zone_or_end(const Scanner *in) {
    return scanner_done(in) || scan_one_of(&(Scanner){in->text, in->at}, "+-Zz");
}

/* clock = [HH [[":"] MM [[":"] SS [("." | ",") digits]]]], with both colons or neither */
static bool scan_clock(Scanner *in, Civil *civil) {
    bool colons = scanner_peek(in, 2) == ':';
    for (size_t field = FIELD_HOUR; field <= FIELD_SECOND; field++) {
        if (at_zone_or_end(in)) {
            return true;
        }
        if ((colons && field > FIELD_HOUR && !scan_byte(in, ':')) ||
            !scan_number(in, 2, 2, &civil->fields[field])) {
            return false;
        }
    }
    return !scan_one_of(in, ".,") || scan_fraction(in, SIZE_MAX, &civil->microsecond);
}

/* zone = "Z" | "z" | sign HH [[":"] MM] */
static bool scan_zone(Vm *vm, Scanner *in, const Tz **tz) {
    int sign = 1, hours = 0, minutes = 0;
    if (!scan_one_of(in, "Zz")) {
        if (!scan_sign(in, &sign) || !scan_number(in, 2, 2, &hours)) {
            return false;
        }
        bool colon = scan_byte(in, ':');
        if (!scan_number(in, 2, 2, &minutes) && colon) {
            return false;
        }
    }
    if (hours > 23 || minutes > 59) {
        return false;
    }
    int64_t offset = sign * (hours * MICROS_PER_HOUR + minutes * MICROS_PER_MINUTE);
    *tz = offset ? tzoffset_new(vm, NONE, offset) : &DATEUTIL_UTC;
    return true;
}

/* datetime = date [byte clock [zone]] */
static bool scan_datetime(Vm *vm, Scanner *in, Civil *civil, const Tz **tz) {
    if (!scan_date(vm, in, civil)) {
        return false;
    }
    if (scanner_done(in)) {
        return true;
    }
    in->at++;
    return in->at + 2 <= in->text.length && scan_clock(in, civil) &&
           (scanner_done(in) || scan_zone(vm, in, tz)) && scanner_done(in);
}

Value dateutil_isoparse(Vm *vm, Value self, const Value *args) {
    Value text = value_unwrap(vm, args[0]);
    if (text.kind != VALUE_STR && text.kind != VALUE_BYTES) {
        value_getattr(vm, text, TEXT("read"));
        value_length(vm, text);
        return raise_error(vm, &UnsupportedError, "isoparse() of a '%s'", value_type_name(text));
    }
    Moment moment = {{&DATETIME_CLASS}};
    Civil civil = civil_of(0);
    if (!vm_spend(vm, text.length) ||
        !scan_datetime(vm, &(Scanner){value_text(text)}, &civil, &moment.tz)) {
        return raise_error_with(vm, &ValueError, unparsable(value_text(text)),
                                "%s is not an ISO 8601 date", value_describe(vm, text));
    }
    bool end_of_day = civil.hour == 24 && !civil.minute && !civil.second && !civil.microsecond;
    civil.hour = end_of_day ? 0 : civil.hour;
    if (moment_set_civil(vm, &moment, civil) && end_of_day) {
        moment_set_wall(vm, &moment, moment.wall + MICROS_PER_DAY);
    }
    return moment_value(vm, moment);
}

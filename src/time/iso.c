/* Writing and reading ISO 8601. */
#include "time/iso.h"

#include "time/scanner.h"
#include "value/ops.h"
#include "value/str.h"
#include "value/unicode.h"

typedef enum { TO_HOURS, TO_MINUTES, TO_SECONDS, TO_MILLISECONDS, TO_MICROSECONDS } Precision;

static bool read_precision(Vm *vm, Value timespec, Civil civil, Precision *precision) {
    static const char *const names[] = {"hours", "minutes", "seconds", "milliseconds",
                                        "microseconds"};
    Text name = TEXT("auto");
    if (!argument_text(vm, timespec, &name)) {
        return false;
    }
    if (text_is(name, "auto")) {
        *precision = civil.microsecond ? TO_MICROSECONDS : TO_SECONDS;
        return true;
    }
    for (*precision = TO_HOURS; *precision < COUNT_OF(names); ++*precision) {
        if (text_is(name, names[*precision])) {
            return true;
        }
    }
    return vm_fail(vm, &ValueError, "Unknown timespec value");
}

static void add_field(Buffer *out, char separator, int number, size_t width) {
    buffer_add_byte(out, separator);
    buffer_add_digits(out, number, width);
}

static void add_clock(Buffer *out, Civil civil, Precision precision) {
    buffer_add_digits(out, civil.hour, 2);
    if (precision >= TO_MINUTES) {
        add_field(out, ':', civil.minute, 2);
    }
    if (precision >= TO_SECONDS) {
        add_field(out, ':', civil.second, 2);
    }
    if (precision == TO_MILLISECONDS) {
        add_field(out, '.', civil.microsecond / 1000, 3);
    } else if (precision == TO_MICROSECONDS) {
        add_field(out, '.', civil.microsecond, 6);
    }
}

Value iso_format(Vm *vm, Moment moment, Text separator, Value timespec) {
    Civil civil = civil_of(moment.wall);
    bool has_clock = moment_has_clock(moment);
    Buffer out = {vm};
    if (moment_has_date(moment)) {
        buffer_add_digits(&out, civil.year, 4);
        add_field(&out, '-', civil.month, 2);
        add_field(&out, '-', civil.day, 2);
        buffer_add(&out, has_clock ? separator : TEXT(""));
    }
    Precision precision = TO_SECONDS;
    if (has_clock && read_precision(vm, timespec, civil, &precision)) {
        add_clock(&out, civil, precision);
    }
    int64_t offset;
    if (moment_offset(moment, &offset)) {
        buffer_add_offset(&out, offset, ":");
    }
    return buffer_value(&out);
}

typedef struct {
    Civil civil;
    bool aware;
    int64_t offset;
} Reading;

/* Any character may separate a date from its time, even a digit or a dash. So whether one after
 * the week starts a weekday is decided by what would be left for the time. */
static bool weekday_follows(const Scanner *in, bool dashes) {
    if (dashes) {
        Scanner after_weekday = {in->text, in->at + 2};
        return scanner_peek(in, 0) == '-' && scanner_digits(&after_weekday, 1) == 0;
    }
    size_t digits = scanner_digits(in, SIZE_MAX);
    return digits == 1 || (digits > 0 && digits % 2 == 0);
}

/* week = "W" WW [["-"] D] */
static bool scan_week(Scanner *in, bool dashes, Civil *civil) {
    int week, weekday = 1;
    int64_t day;
    if (!scan_number(in, 2, 2, &week) ||
        (weekday_follows(in, dashes) &&
         !((!dashes || scan_byte(in, '-')) && scan_number(in, 1, 1, &weekday))) ||
        !iso_week_find(civil->year, week, weekday, &day)) {
        return false;
    }
    *civil = civil_of(day * MICROS_PER_DAY);
    return true;
}

/* date = YYYY ["-"] (week | MM ["-"] DD), with both dashes or neither */
static bool scan_date(Scanner *in, Civil *civil) {
    if (!scan_number(in, 4, 4, &civil->year)) {
        return false;
    }
    bool dashes = scan_byte(in, '-');
    if (scan_byte(in, 'W')) {
        return scan_week(in, dashes, civil);
    }
    return scan_number(in, 2, 2, &civil->month) && (!dashes || scan_byte(in, '-')) &&
           scan_number(in, 2, 2, &civil->day);
}

/* clock = HH [[":"] MM [[":"] SS]] [("." | ",") digits], with both colons or neither.
 * Python overlooks one stray byte after a field, and anything after six decimals, provided that
 * an offset follows. `*exact` says that there was no such thing. */
static bool read_clock(Text text, Civil *civil, bool *exact) {
    Scanner in = {text};
    bool colons = scanner_peek(&in, 2) == ':';
    for (size_t field = FIELD_HOUR; field <= FIELD_SECOND; field++) {
        if (!scan_number(&in, 2, 2, &civil->fields[field])) {
            return false;
        }
        if (in.at + 1 >= text.length) {
            *exact = scanner_done(&in);
            return true;
        }
        if (scan_one_of(&in, ".,")) {
            break;
        }
        if (colons && !scan_byte(&in, ':')) {
            return false;
        }
    }
    size_t start = in.at;
    bool found = scan_fraction(&in, SIZE_MAX, &civil->microsecond);
    *exact = scanner_done(&in);
    return found && (*exact || in.at - start >= 6);
}

/* offset = "Z" | sign clock */
static bool read_offset(Text text, int64_t *offset) {
    Scanner in = {text};
    Civil size = civil_of(0);
    int sign;
    bool exact;
    if (!scan_sign(&in, &sign)) {
        return text_is(text, "Z");
    }
    if (!read_clock(text_from(text, in.at), &size, &exact) || !exact) {
        return false;
    }
    Wall micros = wall_of(size);
    *offset = micros < MICROS_PER_SECOND ? 0 : sign * micros;
    return micros < MICROS_PER_DAY;
}

/* time = clock [offset] */
static bool read_time(Text text, Reading *reading) {
    size_t end = 0;
    while (end < text.length && !scan_one_of(&(Scanner){text, end}, "Z+-")) {
        end++;
    }
    reading->aware = end < text.length;
    bool exact;
    return read_clock(text_slice(text, 0, end), &reading->civil, &exact) &&
           (reading->aware ? read_offset(text_from(text, end), &reading->offset) : exact);
}

/* datetime = date [character time] */
static bool read_datetime(Text text, Reading *reading) {
    Scanner in = {text};
    if (!scan_date(&in, &reading->civil)) {
        return false;
    }
    if (scanner_done(&in)) {
        return true;
    }
    unicode_next(text, &in.at);
    return read_time(text_from(text, in.at), reading);
}

/* Python does not look at the last two bytes of ten when the first eight are a date. */
static bool read_date(Text text, Reading *reading) {
    Scanner in = {text_slice(text, 0, text.length == 10 && text.data[4] != '-' ? 8 : text.length)};
    return scan_date(&in, &reading->civil) && scanner_done(&in);
}

static bool read_moment(Text text, Moment kind, Reading *reading) {
    if (!moment_has_date(kind)) {
        return read_time(text_from(text, text_starts_with(text, TEXT("T"))), reading);
    }
    return moment_has_clock(kind) ? read_datetime(text, reading) : read_date(text, reading);
}

static Value iso_parse(Vm *vm, const Class *type, Text text) {
    Moment moment = {{type}};
    Reading reading = {civil_of(0)};
    if (!vm_spend(vm, text.length) || !read_moment(text, moment, &reading)) {
        return raise_error_with(vm, &ValueError, unparsable(text), "Invalid isoformat string: %s",
                                value_describe(vm, str_value(text)));
    }
    moment_set_civil(vm, &moment, reading.civil);
    moment.tz = reading.aware ? timezone_new(vm, reading.offset, ABSENT) : NULL;
    return moment_value(vm, moment);
}

Value iso_parse_method(Vm *vm, Value self, const Value *args) {
    Text text;
    return argument_text(vm, args[0], &text) ? iso_parse(vm, calling_class(self), text) : FAILED;
}

Value datetime_fromisoformat(Vm *vm, Text text) {
    return iso_parse(vm, &DATETIME_CLASS, text);
}

bool instant_parse(Text text, Instant *out) {
    Reading reading = {civil_of(0)};
    if (!unicode_is_valid(text) || !read_datetime(text, &reading) || civil_fault(reading.civil)) {
        return false;
    }
    *out = wall_of(reading.civil) - reading.offset;
    return wall_is_valid(*out);
}

Value instant_isoformat(Vm *vm, Instant instant) {
    return iso_format(vm, (Moment){{&DATETIME_CLASS}, instant, &TIMEZONE_UTC}, TEXT("T"), ABSENT);
}

Value time_isoformat(Vm *vm, Value value) {
    return value_invoke(vm, value, "isoformat", NULL, 0);
}

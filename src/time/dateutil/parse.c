/* dateutil.parser.parse, for the spellings that name a whole date with a four-digit year.
 *
 * dateutil makes a guess at nearly any text, and fills in what is missing from today's date. What
 * this grammar does not cover is unsupported, never guessed at:
 *
 *     text  = [weekday [","] " "] (date [("T" | " ") time] | YYYYMMDD time)
 *     date  = YYYYMMDD | YYYY sep (N | month) sep N | N sep (N | month) sep YYYY
 *           | (day " " month | month " " day) [","] " " YYYY
 *     day   = D ["st" | "nd" | "rd" | "th"]
 *     time  = clock [[" "] zone]
 *     clock = H ":" MM [":" SS [("." | ",") digits]] [half] | H half | HH | HHMM | HHMMSS
 *     half  = [" "] ("AM" | "PM")
 *     zone  = "Z" | "UTC" | "GMT" | sign HH [[":"] MM] */
#include <glib.h>

#include "time/dateutil/parser.h"
#include "time/dateutil/tz.h"
#include "time/moment.h"
#include "time/numbers.h"
#include "time/scanner.h"
#include "value/str.h"
#include "value/unicode.h"

static const ErrorType ParserError = {"ParserError", &ValueError};

enum { TIMESTR, PARSERINFO, DEFAULT, IGNORETZ, TZINFOS, DAYFIRST, YEARFIRST, FUZZY, WITH_TOKENS };

typedef struct {
    Scanner in;
    bool day_first;
    Civil civil;
    enum { NO_ZONE, ZONE_GMT, ZONE_OFFSET } zone;
    int64_t offset;
} Parser;

static bool scan_spaces(Scanner *in) {
    size_t start = in->at;
    while (scan_byte(in, ' ')) {
    }
    return in->at > start;
}

static bool scan_comma_and_spaces(Scanner *in) {
    scan_byte(in, ',');
    return scan_spaces(in);
}

static bool scan_full_or_short(Scanner *in, const char *const *names, int count, int *index) {
    return scan_name(in, names, count, 0, index) || scan_name(in, names, count, 3, index);
}

static bool scan_month_name(Parser *parser) {
    bool found = scan_full_or_short(&parser->in, MONTH_NAMES, 12, &parser->civil.month);
    parser->civil.month += found;
    return found;
}

/* A year below 100 is taken for one in this century, however it is written. */
static bool scan_year(Parser *parser) {
    return scan_number(&parser->in, 4, 4, &parser->civil.year) && parser->civil.year >= 100;
}

static bool scan_day(Parser *parser) {
    return scan_number(&parser->in, 1, 2, &parser->civil.day) && parser->civil.day <= 31;
}

static void set_month_and_day(Parser *parser, int first, int second, bool day_first) {
    parser->civil.month = day_first ? second : first;
    parser->civil.day = day_first ? first : second;
}

static bool scan_year_first(Parser *parser) {
    Scanner *in = &parser->in;
    int first = 0, second = 0;
    if (!scan_year(parser)) {
        return false;
    }
    char separator = scanner_peek(in, 0);
    bool is_separated = scan_one_of(in, "-/.");
    if (is_separated && separator != '.' && scan_month_name(parser)) {
        return scan_byte(in, separator) && scan_day(parser);
    }
    bool found = is_separated ? scan_number(in, 1, 2, &first) && scan_byte(in, separator) &&
                                    scan_number(in, 1, 2, &second)
                              : scan_number(in, 2, 2, &first) && scan_number(in, 2, 2, &second);
    set_month_and_day(parser, first, second, parser->day_first && second <= 12);
    return found;
}

static bool scan_year_last(Parser *parser) {
    Scanner *in = &parser->in;
    int first, second;
    if (!scan_number(in, 1, 2, &first) || first > 31) {
        return false;
    }
    char separator = scanner_peek(in, 0);
    if (!scan_one_of(in, "-/.")) {
        return false;
    }
    if (separator != '.' && scan_month_name(parser)) {
        parser->civil.day = first;
    } else if (scan_number(in, 1, 2, &second)) {
        set_month_and_day(parser, first, second, first > 12 || (parser->day_first && second <= 12));
    } else {
        return false;
    }
    return scan_byte(in, separator) && scan_year(parser);
}

static bool scan_day_in_words(Parser *parser) {
    static const char *const suffixes[] = {"st", "nd", "rd", "th"};
    int suffix;
    bool found = scan_day(parser);
    scan_name(&parser->in, suffixes, 4, 0, &suffix);
    return found;
}

static bool scan_date(Parser *parser) {
    Scanner *in = &parser->in;
    size_t digits = scanner_digits(in, 4);
    if (digits == 4) {
        return scan_year_first(parser);
    }
    if (is_among(scanner_peek(in, digits), "-/.")) {
        return scan_year_last(parser);
    }
    bool found = digits > 0
                     ? scan_day_in_words(parser) && scan_spaces(in) && scan_month_name(parser)
                     : scan_month_name(parser) && scan_spaces(in) && scan_day_in_words(parser);
    return found && scan_comma_and_spaces(in) && scan_year(parser);
}

static bool scan_half_of_day(Scanner *in, int *hour) {
    static const char *const halves[] = {"AM", "PM"};
    Scanner ahead = *in;
    int half;
    scan_spaces(&ahead);
    if (!scan_name(&ahead, halves, 2, 0, &half)) {
        return true;
    }
    *in = ahead;
    bool valid = *hour <= 12 && (scanner_done(in) || scanner_peek(in, 0) == ' ');
    *hour = *hour % 12 + 12 * half;
    return valid;
}

static bool scan_clock(Parser *parser) {
    Scanner *in = &parser->in;
    Civil *civil = &parser->civil;
    size_t digits = scanner_digits(in, 7);
    if (digits == 4 || digits == 6) {
        scan_number(in, 2, 2, &civil->hour);
        scan_number(in, 2, 2, &civil->minute);
        scan_number(in, 2, 2, &civil->second);
        return true;
    }
    if (!scan_number(in, 1, 2, &civil->hour)) {
        return false;
    }
    if (!scan_byte(in, ':')) {
        size_t end = in->at;
        return scan_half_of_day(in, &civil->hour) && (digits == 2 || in->at > end);
    }
    if (!scan_number(in, 2, 2, &civil->minute)) {
        return false;
    }
    if (scan_byte(in, ':') &&
        (!scan_number(in, 2, 2, &civil->second) ||
         (scan_one_of(in, ".,") && !scan_fraction(in, SIZE_MAX, &civil->microsecond)))) {
        return false;
    }
    return scan_half_of_day(in, &civil->hour);
}

static bool scan_zone(Parser *parser) {
    Scanner *in = &parser->in;
    Text rest = text_from(in->text, in->at);
    int sign, hours, minutes = 0;
    parser->zone = text_is(rest, "GMT") ? ZONE_GMT : ZONE_OFFSET;
    if (text_is_one_of(rest, "Z UTC GMT")) {
        return true;
    }
    if (!scan_sign(in, &sign) || !scan_number(in, 2, 2, &hours)) {
        return false;
    }
    bool colon = scan_byte(in, ':');
    bool complete = scan_number(in, 2, 2, &minutes) || !colon;
    parser->offset = sign * (hours * MICROS_PER_HOUR + minutes * MICROS_PER_MINUTE);
    return complete && scanner_done(in);
}

static bool scan_text(Parser *parser) {
    Scanner *in = &parser->in;
    int weekday;
    if (scan_full_or_short(in, WEEKDAY_NAMES, 7, &weekday) && !scan_comma_and_spaces(in)) {
        return false;
    }
    size_t digits = scanner_digits(in, SIZE_MAX);
    bool is_one_number = digits == strlen("YYYYMMDDHHMM") || digits == strlen("YYYYMMDDHHMMSS");
    if (!scan_date(parser)) {
        return false;
    }
    if (scanner_done(in)) {
        return true;
    }
    if (!(is_one_number || scan_byte(in, 'T') || scan_spaces(in)) || !scan_clock(parser)) {
        return false;
    }
    scan_spaces(in);
    return scanner_done(in) || scan_zone(parser);
}

/* Empty, or one word that starts like no month or weekday, as a missing value's "None" does. */
static bool holds_no_date(Scanner in) {
    int index;
    if (scan_name(&in, MONTH_NAMES, 12, 3, &index) || scan_name(&in, WEEKDAY_NAMES, 7, 3, &index)) {
        return false;
    }
    while (g_ascii_isalpha(scanner_peek(&in, 0))) {
        in.at++;
    }
    return scanner_done(&in);
}

/* dateutil calls a zero offset "UTC" unless it is written "GMT", and takes that name for the local
 * zone if the local zone has it at the time. */
static const Tz *zone_of(Vm *vm, const Parser *parser) {
    if (parser->zone == NO_ZONE) {
        return NULL;
    }
    if (parser->offset) {
        return tzoffset_new(vm, NONE, parser->offset);
    }
    const Tz *local = tzlocal_new(vm);
    Value name = tz_tzname(vm, local, &(TzQuery){wall_of(parser->civil)});
    const char *written = parser->zone == ZONE_GMT ? "GMT" : "UTC";
    return name.kind == VALUE_STR && text_is(value_text(name), written) ? local : &DATEUTIL_UTC;
}

Value dateutil_parse(Vm *vm, Value self, const Value *args) {
    Value text = value_unwrap(vm, args[TIMESTR]);
    if (text.kind != VALUE_STR && text.kind != VALUE_BYTES) {
        value_getattr(vm, text, TEXT("read"));
        return raise_error_with(vm, &TypeError, wrong_type(text),
                                "Parser must be a string or character stream, not %s",
                                value_type_name(text));
    }
    if (is_truthy(vm, args[PARSERINFO]) || is_given(args[DEFAULT]) || is_given(args[TZINFOS]) ||
        is_truthy(vm, args[WITH_TOKENS]) || text.kind == VALUE_BYTES) {
        return raise_error(vm, &UnsupportedError,
                           "parse() with bytes, parserinfo, default, tzinfos or fuzzy_with_tokens");
    }
    Parser parser = {{unicode_strip(value_text(text))}, is_truthy(vm, args[DAYFIRST])};
    if (!vm_spend(vm, text.length) || holds_no_date(parser.in)) {
        return raise_error(vm, &ParserError, "String does not contain a date");
    }
    if (!scan_text(&parser)) {
        return raise_error(vm, &UnsupportedError,
                           "parse() of %s: only whole dates in common spellings are read",
                           value_describe(vm, text));
    }
    if (civil_fault(parser.civil)) {
        return raise_error(vm, &ParserError, "%s: %.*s", civil_fault(parser.civil),
                           TEXT_ARG(value_text(text)));
    }
    const Tz *tz = is_truthy(vm, args[IGNORETZ]) ? NULL : zone_of(vm, &parser);
    return moment_value(vm, (Moment){{&DATETIME_CLASS}, wall_of(parser.civil), tz});
}

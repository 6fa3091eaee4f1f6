/* POSIX time zone rules, with the extensions of RFC 8536. */
#include "time/zone_rule.h"

#include <glib.h>

#include "time/calendar.h"
#include "time/scanner.h"

/* name = letters | "<" anything ">" */
static bool scan_abbreviation(Scanner *in, Text *name) {
    bool quoted = scan_byte(in, '<');
    size_t start = in->at;
    while (!scanner_done(in) &&
           (quoted ? scanner_peek(in, 0) != '>' : g_ascii_isalpha(scanner_peek(in, 0)))) {
        in->at++;
    }
    *name = text_slice(in->text, start, in->at);
    return name->length > 0 && (!quoted || scan_byte(in, '>'));
}

/* time = [sign] hours [":" minutes [":" seconds]] */
static bool scan_time(Scanner *in, int *total) {
    int sign = 1, hours = 0, minutes = 0, seconds = 0;
    scan_sign(in, &sign);
    if (!scan_number(in, 1, 3, &hours) ||
        (scan_byte(in, ':') && !scan_number(in, 2, 2, &minutes)) ||
        (scan_byte(in, ':') && !scan_number(in, 2, 2, &seconds))) {
        return false;
    }
    *total = sign * (hours * SECONDS_PER_HOUR + minutes * 60 + seconds);
    return true;
}

/* POSIX counts hours to the west. */
static bool scan_offset(Scanner *in, int *offset) {
    int west = 0;
    bool found = scan_time(in, &west);
    *offset = -west;
    return found && west > -SECONDS_PER_DAY && west < SECONDS_PER_DAY;
}

/* day = "M" month "." week "." weekday | ["J"] number */
static bool scan_day(Scanner *in, RuleDate *date) {
    if (!scan_byte(in, 'M')) {
        date->kind = scan_byte(in, 'J') ? RULE_DAY_WITHOUT_LEAP : RULE_DAY_FROM_ZERO;
        return scan_number(in, 1, 3, &date->day);
    }
    date->kind = RULE_WEEKDAY_OF_MONTH;
    return scan_number(in, 1, 2, &date->month) && date->month >= 1 && date->month <= 12 &&
           scan_byte(in, '.') && scan_number(in, 1, 1, &date->week) && scan_byte(in, '.') &&
           scan_number(in, 1, 1, &date->day);
}

/* date = "," day ["/" time] */
static bool scan_date(Scanner *in, RuleDate *date) {
    date->seconds = 2 * SECONDS_PER_HOUR;
    return scan_byte(in, ',') && scan_day(in, date) &&
           (!scan_byte(in, '/') || scan_time(in, &date->seconds));
}

/* rule = name offset [name [offset] date date] */
bool zone_rule_parse(Text text, ZoneRule *rule) {
    Scanner in = {text};
    *rule = (ZoneRule){0};
    Period *standard = &rule->standard, *summer = &rule->daylight;
    if (!scan_abbreviation(&in, &standard->abbreviation) || !scan_offset(&in, &standard->offset)) {
        return false;
    }
    if (scanner_done(&in)) {
        return true;
    }
    summer->is_dst = true;
    summer->offset = standard->offset + SECONDS_PER_HOUR;
    if (!scan_abbreviation(&in, &summer->abbreviation) ||
        (scanner_peek(&in, 0) != ',' && !scan_offset(&in, &summer->offset))) {
        return false;
    }
    summer->saving = summer->offset - standard->offset;
    return scan_date(&in, &rule->start) && scan_date(&in, &rule->end) && scanner_done(&in);
}

static int64_t day_in_year(const RuleDate *date, int year) {
    if (date->kind == RULE_DAY_FROM_ZERO) {
        return day_number(year, 1, date->day + 1);
    }
    if (date->kind == RULE_DAY_WITHOUT_LEAP) {
        return day_number(year, 1, date->day + (date->day >= 60 && is_leap_year(year)));
    }
    /* Sunday is 0 here, and week 5 is the last, whether or not the month has five. */
    int64_t first = day_number(year, date->month, 1);
    int elapsed = (int)floor_modulo(date->day - 1 - weekday_of(first), 7) + (date->week - 1) * 7;
    return first + elapsed - (elapsed >= days_in_month(year, date->month) ? 7 : 0);
}

ClockChange zone_rule_change(const ZoneRule *rule, int year, bool start) {
    const RuleDate *date = start ? &rule->start : &rule->end;
    const Period *before = start ? &rule->standard : &rule->daylight;
    const Period *after = start ? &rule->daylight : &rule->standard;
    int64_t shown = day_in_year(date, year) * SECONDS_PER_DAY + date->seconds;
    return (ClockChange){shown - before->offset, before, after};
}

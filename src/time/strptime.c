/* strptime. Python turns the format into a regular expression, so matching here backtracks as that
 * would: a number takes as many digits as it can, and fewer if the rest then fails. The first way
 * to match the whole format wins, even when it leaves text over and another way would not. */
#include "time/strptime.h"

#include <unicase.h>

#include "time/scanner.h"
#include "value/str.h"
#include "value/unicode.h"

/* re.error: each directive is a named group, and a name can be used once. */
static const ErrorType PatternError = {"error"};

static const char DIRECTIVES[] = "dfHIGjmMSUWwuVyYzAaBbpZ";
static const char *const HALVES_OF_DAY[] = {"AM", "PM"};

enum { UNSET = -1, DIRECTIVE_COUNT = sizeof DIRECTIVES - 1 };

typedef struct {
    char letter;
    size_t least_digits, most_digits;
    int least, most;
} NumberRule;

static const NumberRule NUMBER_RULES[] = {
    {'Y', 4, 4, 0, 9999}, {'m', 1, 2, 1, 12},   {'d', 1, 2, 1, 31}, {'H', 1, 2, 0, 23},
    {'M', 1, 2, 0, 59},   {'S', 1, 2, 0, 61},   {'I', 1, 2, 1, 12}, {'j', 1, 3, 1, 366},
    {'y', 2, 2, 0, 99},   {'G', 4, 4, 0, 9999}, {'U', 1, 2, 0, 53}, {'W', 1, 2, 0, 53},
    {'V', 1, 2, 0, 53},   {'w', 1, 1, 0, 6},    {'u', 1, 1, 1, 7},  {'f', 1, 6, 0, 999999},
};

/* What a directive matched: its text, and a number or the index of a name. */
typedef struct {
    char letter;
    Text text;
    int value;
} Capture;

typedef struct {
    Vm *vm;
    Text text;
    Text format; /* checked, and with %c, %x and %X written out */
    Capture captures[DIRECTIVE_COUNT];
    size_t count;
    size_t end; /* of the text that was matched */
} Match;

static const char *expansion_of(char letter) {
    if (letter == 'c') {
        return "%a %b %d %H:%M:%S %Y";
    }
    return letter == 'x' ? "%m/%d/%y" : letter == 'X' ? "%H:%M:%S" : NULL;
}

static bool expand_format(Vm *vm, Text format, Text *expanded) {
    Buffer out = {vm};
    size_t copied = 0;
    for (size_t at = 0; at < format.length; at++) {
        if (format.data[at] != '%') {
            continue;
        }
        char letter = scanner_peek(&(Scanner){format, ++at}, 0);
        if (expansion_of(letter)) {
            buffer_add(&out, text_slice(format, copied, at - 1));
            buffer_add_string(&out, expansion_of(letter));
            copied = at + 1;
        } else if (letter != '%' && !memchr(DIRECTIVES, letter, DIRECTIVE_COUNT)) {
            return vm_fail(vm, &ValueError, "bad directive or stray %% in format %s",
                           value_describe(vm, str_value(format)));
        }
    }
    *expanded = copied && buffer_add(&out, text_from(format, copied)) ? buffer_text(&out) : format;
    return !out.failed;
}

static bool check_no_repeats(Vm *vm, Text format) {
    bool seen[UNICODE_FIRST_NON_ASCII] = {0};
    for (size_t at = 0; at < format.length; at++) {
        if (format.data[at] == '%' && format.data[++at] != '%') {
            unsigned char letter = (unsigned char)format.data[at];
            if (seen[letter]) {
                return vm_fail(vm, &PatternError, "redefinition of group name '%c'", letter);
            }
            seen[letter] = true;
        }
    }
    return true;
}

static bool check_digits_are_ascii(Vm *vm, Text text) {
    for (size_t at = 0; at < text.length;) {
        uint32_t character = unicode_next(text, &at);
        if (character >= UNICODE_FIRST_NON_ASCII && unicode_is_decimal(character)) {
            return vm_fail(vm, &UnsupportedError, "strptime of digits outside ASCII");
        }
    }
    return true;
}

static bool skip_spaces(Text text, size_t *at) {
    size_t start = *at;
    *at = text.length - unicode_strip_start(text_from(text, start)).length;
    return *at > start;
}

/* Matches the format up to its next directive: in any case, and any blanks for any others. */
static bool match_literals(const Match *match, size_t *in_format, size_t *in_text) {
    Text format = match->format;
    while (*in_format < format.length) {
        if (format.data[*in_format] == '%') {
            if (format.data[*in_format + 1] != '%') {
                break;
            }
            ++*in_format;
        }
        if (skip_spaces(format, in_format)) {
            if (!skip_spaces(match->text, in_text)) {
                return false;
            }
        } else if (*in_text == match->text.length ||
                   uc_tolower(unicode_next(format, in_format)) !=
                       uc_tolower(unicode_next(match->text, in_text))) {
            return false;
        }
    }
    return true;
}

static bool scan_sixtieths(Scanner *in) {
    Scanner ahead = *in;
    int number;
    scan_byte(&ahead, ':');
    if (!scan_number(&ahead, 2, 2, &number) || number > 59) {
        return false;
    }
    *in = ahead;
    return true;
}

/* offset = "Z" | sign HH [":"] MM [[":"] SS ["." digits]], with `parts` 0 for the minutes alone,
 * 1 with the seconds, and one more for each decimal. */
static bool scan_offset(Scanner *in, size_t parts) {
    int number;
    if (scan_byte(in, 'Z')) {
        return parts == 0;
    }
    return scan_one_of(in, "+-") && scan_number(in, 2, 2, &number) && scan_sixtieths(in) &&
           (parts < 1 || scan_sixtieths(in)) &&
           (parts < 2 || (scan_byte(in, '.') && scan_number(in, parts - 1, parts - 1, &number)));
}

static bool scan_by_rule(Scanner *in, const NumberRule *rule, size_t digits, int *value) {
    if (rule->letter == 'd' && digits == 1) {
        scan_byte(in, ' ');
    }
    return scan_number(in, digits, digits, value) && *value >= rule->least &&
           *value <= rule->most && !(rule->letter == 'V' && digits == 2 && *value == 0);
}

/* UTC, GMT or a name of the local zone. */
static bool scan_zone_name(Scanner *in, int *dst_flag) {
    Seasons seasons = local_seasons();
    bool has_summer = seasons.standard.offset != seasons.daylight.offset;
    *dst_flag = has_summer && scan_word(in, seasons.daylight.abbreviation);
    return *dst_flag || scan_word(in, seasons.standard.abbreviation) ||
           scan_word(in, TEXT("UTC")) || scan_word(in, TEXT("GMT"));
}

static bool scan_words(Scanner *in, char letter, int *index) {
    switch (letter) {
    case 'A':
    case 'a':
        return scan_name(in, WEEKDAY_NAMES, 7, letter == 'a' ? 3 : 0, index);
    case 'B':
    case 'b':
        return scan_name(in, MONTH_NAMES, 12, letter == 'b' ? 3 : 0, index);
    case 'p':
        return scan_name(in, HALVES_OF_DAY, 2, 0, index);
    default:
        return scan_zone_name(in, index);
    }
}

static const NumberRule *number_rule(char letter) {
    for (size_t i = 0; i < COUNT_OF(NUMBER_RULES); i++) {
        if (NUMBER_RULES[i].letter == letter) {
            return &NUMBER_RULES[i];
        }
    }
    return NULL;
}

static size_t count_choices(char letter) {
    const NumberRule *rule = number_rule(letter);
    return rule ? rule->most_digits - rule->least_digits + 1 : letter == 'z' ? 8 : 1;
}

/* One way to match a directive. A higher `choice` is longer. */
static bool scan_choice(Scanner *in, char letter, size_t choice, int *value) {
    const NumberRule *rule = number_rule(letter);
    if (rule) {
        return scan_by_rule(in, rule, rule->least_digits + choice, value);
    }
    return letter == 'z' ? scan_offset(in, choice) : scan_words(in, letter, value);
}

/* Recurses once for each directive, and none appears twice. */
static bool match_from(Match *match, size_t in_format, size_t in_text, size_t count) {
    size_t start = in_format + in_text;
    bool matched = match_literals(match, &in_format, &in_text);
    if (!vm_spend(match->vm, 1 + in_format + in_text - start) || !matched) {
        return false;
    }
    if (in_format == match->format.length) {
        match->count = count;
        match->end = in_text;
        return true;
    }
    Capture *capture = &match->captures[count];
    capture->letter = match->format.data[in_format + 1];
    for (size_t choice = count_choices(capture->letter); choice-- > 0;) {
        Scanner in = {match->text, in_text};
        if (scan_choice(&in, capture->letter, choice, &capture->value) &&
            match_from(match, in_format + 2, in.at, count + 1)) {
            capture->text = text_slice(match->text, in_text, in.at);
            return true;
        }
    }
    return false;
}

/* What the text said. Where two directives give one thing, the later wins. */
typedef struct {
    TimeFields fields;
    int offset_fraction;
    int iso_year, iso_week;
    int week, week_start; /* %U or %W, and the weekday that its weeks start on */
} Findings;

static bool read_offset(Vm *vm, Text text, Findings *found) {
    Scanner in = {text};
    int sign = 1, hours = 0, minutes = 0, seconds = 0, fraction = 0;
    scan_sign(&in, &sign);
    scan_number(&in, 2, 2, &hours);
    bool colons = scan_byte(&in, ':');
    scan_number(&in, 2, 2, &minutes);
    if (text.length > 1 && !scanner_done(&in) && scan_byte(&in, ':') != colons) {
        return vm_fail(vm, &ValueError, "Inconsistent use of : in %.*s", TEXT_ARG(text));
    }
    scan_number(&in, 2, 2, &seconds);
    scan_byte(&in, '.');
    scan_fraction(&in, 6, &fraction);
    found->fields.offset =
        int_value((int64_t)sign * (hours * SECONDS_PER_HOUR + minutes * 60 + seconds));
    found->offset_fraction = sign * fraction;
    return true;
}

static bool is_afternoon(const Match *match) {
    for (size_t i = 0; i < match->count; i++) {
        if (match->captures[i].letter == 'p') {
            return match->captures[i].value == 1;
        }
    }
    return false;
}

/* Where the value of a directive goes, and what to add to it. */
static int *destination(const Match *match, const Capture *capture, Findings *found, int *shift) {
    static const char in_field_order[] = "YmdHMS";
    Civil *civil = &found->fields.civil;
    const char *plain = strchr(in_field_order, capture->letter);
    if (plain) {
        return &civil->fields[plain - in_field_order];
    }
    switch (capture->letter) {
    case 'y':
        *shift = capture->value <= 68 ? 2000 : 1900;
        return &civil->year;
    case 'B':
    case 'b':
        *shift = 1;
        return &civil->month;
    case 'I':
        *shift = (is_afternoon(match) ? 12 : 0) - (capture->value == 12 ? 12 : 0);
        return &civil->hour;
    case 'w':
    case 'u':
        *shift = capture->value == 0 ? 6 : -1;
        return &found->fields.weekday;
    case 'A':
    case 'a':
        return &found->fields.weekday;
    case 'j':
        return &found->fields.year_day;
    case 'U':
    case 'W':
        found->week_start = capture->letter == 'U' ? 6 : 0;
        return &found->week;
    case 'G':
        return &found->iso_year;
    case 'V':
        return &found->iso_week;
    default:
        return NULL;
    }
}

static bool gather(const Match *match, Findings *found) {
    for (const Capture *capture = match->captures; capture < match->captures + match->count;
         capture++) {
        int shift = 0;
        int *target = destination(match, capture, found, &shift);
        if (target) {
            *target = capture->value + shift;
        } else if (capture->letter == 'f') {
            scan_fraction(&(Scanner){capture->text}, 6, &found->fields.civil.microsecond);
        } else if (capture->letter == 'Z') {
            found->fields.zone = str_value(capture->text);
            found->fields.dst_flag = capture->value;
        } else if (capture->letter == 'z' && !read_offset(match->vm, capture->text, found)) {
            return false;
        }
    }
    return true;
}

static bool check_iso_week(Vm *vm, const Findings *found) {
    const TimeFields *fields = &found->fields;
    bool sound = found->week != UNSET || found->iso_week == UNSET;
    if (fields->civil.year == UNSET && found->iso_year != UNSET) {
        sound = found->iso_week != UNSET && fields->weekday != UNSET && fields->year_day == UNSET;
    }
    return sound || vm_fail(vm, &ValueError,
                            "the ISO year '%%G', the ISO week '%%V' and a weekday must be used "
                            "together, and without '%%Y' or '%%j'");
}

/* Week 0 holds the days before the year's first full week. */
static int64_t day_in_week(int year, const Findings *found) {
    int64_t new_year = day_number(year, 1, 1);
    int64_t lead = floor_modulo(weekday_of(new_year) - found->week_start, 7);
    int64_t start = found->week == 0 ? -lead : (7 - lead) % 7 + (found->week - INT64_C(1)) * 7;
    return new_year + start + floor_modulo(found->fields.weekday - found->week_start, 7);
}

/* The day that the text gave by week or by day of the year, if it did. */
static bool find_counted_day(Findings *found, int *year, int64_t *day) {
    const TimeFields *fields = &found->fields;
    if (fields->year_day != UNSET) {
        *day = day_number(*year, 1, fields->year_day);
    } else if (fields->weekday != UNSET && found->week != UNSET) {
        *day = day_in_week(*year, found);
    } else if (fields->weekday != UNSET && found->iso_year != UNSET && found->iso_week != UNSET) {
        *year = found->iso_year;
        *day = iso_week_day(*year, found->iso_week, fields->weekday + 1);
    } else {
        return false;
    }
    return true;
}

static bool settle_date(Vm *vm, Findings *found) {
    TimeFields *fields = &found->fields;
    Civil *civil = &fields->civil;
    /* 29 February with no year is reckoned in a leap year, and then still given the year 1900. */
    bool borrowed_year = civil->year == UNSET && civil->month == 2 && civil->day == 29;
    int year = civil->year != UNSET ? civil->year : borrowed_year ? 1904 : 1900;
    Civil date = {.year = year, .month = civil->month, .day = civil->day};
    int64_t day;
    if (find_counted_day(found, &year, &day)) {
        date = civil_of(day * MICROS_PER_DAY);
    }
    Moment moment = {{&DATE_CLASS}};
    if (!moment_set_civil(vm, &moment, year < FIRST_YEAR ? (Civil){0} : date)) {
        return false;
    }
    day = wall_day(moment.wall);
    fields->year_day = (int)(day - day_number(date.year < year ? date.year : year, 1, 0));
    fields->weekday = fields->weekday == UNSET ? weekday_of(day) : fields->weekday;
    civil->year = borrowed_year ? 1900 : date.year;
    civil->month = date.month;
    civil->day = date.day;
    return true;
}

static bool match_all(Vm *vm, Text format, Match *match) {
    if (!expand_format(vm, format, &match->format) || !check_no_repeats(vm, match->format) ||
        !vm_spend(vm, format.length + match->text.length) ||
        !check_digits_are_ascii(vm, match->text)) {
        return false;
    }
    if (!match_from(match, 0, 0, 0)) {
        return vm_fail_with(
            vm, &ValueError, unparsable(match->text), "time data %s does not match format %s",
            value_describe(vm, str_value(match->text)), value_describe(vm, str_value(format)));
    }
    Text rest = text_from(match->text, match->end);
    return rest.length == 0 || vm_fail_with(vm, &ValueError, unparsable(rest),
                                            "unconverted data remains: %.*s", TEXT_ARG(rest));
}

bool strptime_fields(Vm *vm, Text text, Text format, TimeFields *fields, int *fraction) {
    Match match = {vm, text};
    Findings found = {
        .fields = {{.year = UNSET, .month = 1, .day = 1}, UNSET, UNSET, UNSET, NONE, NONE},
        .iso_year = UNSET,
        .iso_week = UNSET,
        .week = UNSET,
    };
    if (!match_all(vm, format, &match) || !gather(&match, &found) || !check_iso_week(vm, &found) ||
        !settle_date(vm, &found)) {
        return false;
    }
    *fields = found.fields;
    *fraction = found.offset_fraction;
    return true;
}

Value datetime_strptime(Vm *vm, Text text, Text format) {
    TimeFields fields;
    int fraction;
    if (!strptime_fields(vm, text, format, &fields, &fraction)) {
        return FAILED;
    }
    Moment moment = {{&DATETIME_CLASS}};
    if (!is_none(fields.offset)) {
        moment.tz = timezone_new(vm, fields.offset.integer * MICROS_PER_SECOND + fraction,
                                 is_none(fields.zone) ? ABSENT : fields.zone);
    }
    moment_set_civil(vm, &moment, fields.civil);
    return moment_value(vm, moment);
}

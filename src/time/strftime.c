/* strftime. The C library's own is no use here: it reads the machine's zone for %s and %Z, and its
 * flags differ from one library to the next.
 *
 *     directive = "%" {"_" | "-" | "0" | "^" | "#"} [width] ["E" | "O"] letter */
#include "time/strftime.h"

#include <glib.h>
#include <stdlib.h>

#include "time/scanner.h"
#include "value/ops.h"
#include "value/unicode.h"

/* Python gives up on a result that is both this long and this many times its format. */
enum { FIRST_BUFFER = 1024, MOST_GROWTH = 256 };

enum { LONGEST_PLAIN_FORMAT = 64 };

typedef enum { CASE_KEPT, CASE_UPPER, CASE_LOWER } LetterCase;

typedef struct {
    char padding; /* the last of the flags _ - 0, or NUL */
    bool upper;
    bool swap_case;
    size_t width;
    char modifier;
    char letter;
} Directive;

static void add_format(Buffer *out, const TimeFields *time, Text format);

static void add_padded(Buffer *out, const Directive *directive, Text text, LetterCase letter_case) {
    size_t length = directive->width ? unicode_length(text) : 0;
    if (length < directive->width) {
        buffer_add_repeated(out, directive->padding == '0' ? TEXT("0") : TEXT(" "),
                            directive->width - length);
    }
    size_t start = out->length;
    if (buffer_add(out, text) && letter_case != CASE_KEPT) {
        char (*convert)(char) = letter_case == CASE_UPPER ? g_ascii_toupper : g_ascii_tolower;
        for (size_t at = start; at < out->length; at++) {
            out->data[at] = convert(out->data[at]);
        }
    }
}

static void add_number(Buffer *out, Directive directive, int number, size_t digits, char padding) {
    DigitRoom room;
    if (!directive.padding) {
        directive.padding = padding;
    }
    if (directive.padding != '-' && directive.width < digits) {
        directive.width = digits;
    }
    add_padded(out, &directive, text_of_number((uint64_t)number, &room), CASE_KEPT);
}

typedef struct {
    int value;
    size_t digits; /* 0 when the letter is not a number's */
} Number;

static Number number_for(char letter, const TimeFields *time) {
    const Civil *civil = &time->civil;
    int from_sunday = (time->weekday + 1) % 7;
    switch (letter) {
    case 'Y':
        return (Number){civil->year, 1};
    case 'C':
        return (Number){civil->year / 100, 1};
    case 'y':
        return (Number){civil->year % 100, 2};
    case 'm':
        return (Number){civil->month, 2};
    case 'd':
    case 'e':
        return (Number){civil->day, 2};
    case 'j':
        return (Number){time->year_day, 3};
    case 'H':
    case 'k':
        return (Number){civil->hour, 2};
    case 'I':
    case 'l':
        return (Number){(civil->hour + 11) % 12 + 1, 2};
    case 'M':
        return (Number){civil->minute, 2};
    case 'S':
        return (Number){civil->second, 2};
    case 'u':
        return (Number){time->weekday + 1, 1};
    case 'w':
        return (Number){from_sunday, 1};
    case 'U':
        return (Number){(time->year_day + 6 - from_sunday) / 7, 2};
    case 'W':
        return (Number){(time->year_day + 6 - time->weekday) / 7, 2};
    case 'V':
        return (Number){iso_week_of(civil->year, time->year_day, time->weekday).week, 2};
    case 'G':
        return (Number){iso_week_of(civil->year, time->year_day, time->weekday).year, 1};
    case 'g':
        return (Number){iso_week_of(civil->year, time->year_day, time->weekday).year % 100, 2};
    default:
        return (Number){0};
    }
}

static const char *expansion_of(char letter) {
    static const char letters[] = "cDxFRrTXnt%";
    static const char *const expansions[] = {
        CTIME_FORMAT, "%m/%d/%y", "%m/%d/%y", "%Y-%m-%d", "%H:%M", "%I:%M:%S %p",
        "%H:%M:%S",   "%H:%M:%S", "\n",       "\t",       "%",
    };
    const char *found = strchr(letters, letter);
    return found ? expansions[found - letters] : NULL;
}

static void add_offset(Buffer *out, const Directive *directive, const TimeFields *time) {
    int64_t offset = is_none(time->offset) ? 0 : time->offset.integer;
    int minutes = (int)(llabs(offset) / 60);
    if (time->dst_flag >= 0) {
        add_padded(out, directive, offset < 0 ? TEXT("-") : TEXT("+"), CASE_KEPT);
        add_number(out, *directive, minutes / 60 * 100 + minutes % 60, 4, '0');
    }
}

static Text zone_name(Vm *vm, const TimeFields *time) {
    if (!is_none(time->zone)) {
        return value_text(time->zone);
    }
    if (time->dst_flag < 0 || !local_zone_check(vm)) {
        return TEXT("");
    }
    Seasons seasons = local_seasons();
    /* In Ireland it is the winter that has the flag. */
    bool is_summer = (time->dst_flag > 0) != seasons.standard.is_dst;
    return is_summer ? seasons.daylight.abbreviation : seasons.standard.abbreviation;
}

/* Adds what a letter that is not a number's stands for. False when it stands for nothing. */
static bool add_words(Buffer *out, const Directive *directive, const TimeFields *time) {
    char letter = directive->letter;
    LetterCase asked = directive->upper ? CASE_UPPER : CASE_KEPT;
    LetterCase swapped = directive->swap_case ? CASE_LOWER : asked;
    if (is_among(letter, "aAbBh")) {
        Text name = text_of(is_among(letter, "aA") ? WEEKDAY_NAMES[time->weekday]
                                                   : MONTH_NAMES[time->civil.month - 1]);
        name.length = g_ascii_islower(letter) ? 3 : name.length;
        add_padded(out, directive, name, directive->swap_case ? CASE_UPPER : asked);
    } else if (letter == 'p' || letter == 'P') {
        add_padded(out, directive, time->civil.hour < 12 ? TEXT("AM") : TEXT("PM"),
                   letter == 'P' ? CASE_LOWER : swapped);
    } else if (letter == 'Z') {
        add_padded(out, directive, zone_name(out->vm, time), swapped);
    } else if (letter == 'z') {
        add_offset(out, directive, time);
    } else if (letter == 's') {
        Value seconds =
            value_str(out->vm, int_value(local_mktime(out->vm, time->civil, time->dst_flag)));
        add_padded(out, directive, is_failed(seconds) ? TEXT("") : value_text(seconds), CASE_KEPT);
    } else if (expansion_of(letter)) {
        Buffer expanded = {out->vm};
        add_format(&expanded, time, text_of(expansion_of(letter)));
        add_padded(out, directive, buffer_text(&expanded), asked);
    } else {
        return false;
    }
    return true;
}

static bool add_directive(Buffer *out, const Directive *directive, const TimeFields *time) {
    char letter = directive->letter;
    if (letter == '\0' || (directive->modifier == 'E' && !is_among(letter, "cCnpPrRstTuxXyYzZ%")) ||
        (directive->modifier == 'O' && is_among(letter, "aAcDFxXY"))) {
        return false;
    }
    Number number = number_for(letter, time);
    if (number.digits == 0) {
        return add_words(out, directive, time);
    }
    add_number(out, *directive, number.value, number.digits, is_among(letter, "ekl") ? '_' : '0');
    return true;
}

static Directive scan_directive(Scanner *in) {
    Directive directive = {.letter = scanner_peek(in, 0)};
    if (g_ascii_isalpha(directive.letter) && directive.letter != 'E' && directive.letter != 'O') {
        in->at++;
        return directive;
    }
    for (char flag; (flag = scanner_peek(in, 0)) && scan_one_of(in, "_-0^#");) {
        directive.upper |= flag == '^';
        directive.swap_case |= flag == '#';
        if (flag != '^' && flag != '#') {
            directive.padding = flag;
        }
    }
    for (int digit; scan_number(in, 1, 1, &digit);) {
        directive.width = MIN(directive.width * 10 + (size_t)digit, LIMIT_TEXT_BYTES);
    }
    char modifier = scanner_peek(in, 0);
    if (scan_one_of(in, "EO")) {
        directive.modifier = modifier;
    }
    directive.letter = scanner_peek(in, 0);
    if (!scanner_done(in)) {
        unicode_next(in->text, &in->at);
    }
    return directive;
}

/* What is no directive is copied, though still padded and put in upper case as it asks. */
static void add_unknown(Buffer *out, const Directive *directive, Text written) {
    bool upper = directive->upper || (directive->swap_case && is_among(directive->letter, "bh"));
    if (upper && (unsigned char)directive->letter >= UNICODE_FIRST_NON_ASCII) {
        vm_fail(out->vm, &UnsupportedError, "the case of '%.*s' depends on the locale",
                TEXT_ARG(written));
    }
    add_padded(out, directive, written, upper ? CASE_UPPER : CASE_KEPT);
}

static void add_format(Buffer *out, const TimeFields *time, Text format) {
    for (Scanner in = {format}; !scanner_done(&in) && !out->failed;) {
        size_t start = in.at;
        if (!scan_byte(&in, '%')) {
            buffer_add_byte(out, format.data[in.at++]);
            continue;
        }
        Directive directive = scan_directive(&in);
        if (!add_directive(out, &directive, time)) {
            add_unknown(out, &directive, text_slice(format, start, in.at));
        }
    }
}

Value strftime_fields(Vm *vm, const TimeFields *fields, Text format) {
    Buffer out = {vm};
    if (vm_spend(vm, format.length)) {
        add_format(&out, fields, format);
    }
    if (out.length >= FIRST_BUFFER &&
        unicode_length(buffer_text(&out)) >= MOST_GROWTH * unicode_length(format)) {
        return raise_error(vm, &UnsupportedError, "a strftime field too wide for Python's buffer");
    }
    return buffer_value(&out);
}

static void add_escaped_name(Buffer *out, Moment moment) {
    Value name = moment_tzname(out->vm, object_value(&moment), NULL);
    for (size_t i = 0; name.kind == VALUE_STR && i < name.length; i++) {
        buffer_add_repeated(out, (Text){name.bytes + i, 1}, name.bytes[i] == '%' ? 2 : 1);
    }
}

/* Python fills in %f, %z and %Z itself, knowing nothing of flags, and hands on the rest. */
static Text fill_in(Buffer *out, Moment moment, Text format) {
    size_t copied = 0;
    for (size_t at = 0; at + 1 < format.length; at++) {
        if (format.data[at] != '%' || !is_among(format.data[++at], "fzZ")) {
            continue;
        }
        buffer_add(out, text_slice(format, copied, at - 1));
        copied = at + 1;
        int64_t offset;
        if (format.data[at] == 'f') {
            buffer_add_digits(out, floor_modulo(moment.wall, MICROS_PER_SECOND), 6);
        } else if (format.data[at] == 'Z') {
            add_escaped_name(out, moment);
        } else if (moment_offset(moment, &offset)) {
            buffer_add_offset(out, offset, "");
        }
    }
    if (copied == 0) {
        return format;
    }
    buffer_add(out, text_from(format, copied));
    return buffer_text(out);
}

static char *write_pair(char *out, unsigned number) {
    out[0] = (char)('0' + number / 10);
    out[1] = (char)('0' + number % 10);
    return out + 2;
}

/* The usual format is short, and has no directives but %Y, %m, %d, %H, %M and %S. This writes such
 * a one several times as fast as strftime_fields, and gives absent for any other. */
static Value strftime_plainly(Vm *vm, Civil civil, Text format) {
    static const uint8_t PAIRS[UINT8_MAX + 1] = {
        ['m'] = FIELD_MONTH,  ['d'] = FIELD_DAY,    ['H'] = FIELD_HOUR,
        ['M'] = FIELD_MINUTE, ['S'] = FIELD_SECOND,
    };
    if (format.length > LONGEST_PLAIN_FORMAT || civil.year < 1000 || civil.year > LAST_YEAR) {
        return ABSENT;
    }
    char text[2 * LONGEST_PLAIN_FORMAT];
    char *end = text;
    for (size_t at = 0; at < format.length; at++) {
        if (format.data[at] != '%') {
            *end++ = format.data[at];
            continue;
        }
        uint8_t letter = (uint8_t)text_byte(format, ++at);
        if (letter == 'Y') {
            end = write_pair(write_pair(end, civil.year / 100), civil.year % 100);
        } else if (PAIRS[letter]) {
            end = write_pair(end, civil.fields[PAIRS[letter]]);
        } else {
            return ABSENT;
        }
    }
    size_t length = (size_t)(end - text);
    char *copy = vm_spend(vm, format.length) && !vm_failed(vm) ? vm_alloc(vm, length) : NULL;
    return copy ? str_value((Text){memcpy(copy, text, length), length}) : FAILED;
}

Value strftime_moment(Vm *vm, Moment moment, Text format) {
    format.length = strnlen(format.data, format.length); /* Python stops at a NUL */
    Value plain =
        moment_has_date(moment) ? strftime_plainly(vm, civil_of(moment.wall), format) : ABSENT;
    if (!is_absent(plain)) {
        return plain;
    }
    TimeFields fields = time_fields_of(moment);
    Buffer filled = {vm};
    return strftime_fields(vm, &fields, fill_in(&filled, moment, format));
}

Value time_strftime(Vm *vm, Value value, Text format) {
    if (object_as(value, &DATE_CLASS)) { /* no subclass has a strftime of its own */
        return strftime_moment(vm, moment_of(value), format);
    }
    return value_invoke(vm, value, "strftime", (Value[]){str_value(format)}, 1);
}

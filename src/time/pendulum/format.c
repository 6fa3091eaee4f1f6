/* pendulum's format tokens. At each place the longest token wins; [brackets] and a backslash keep
 * text from being read as tokens. */
#include "time/pendulum/format.h"

#include <inttypes.h>
#include <stdlib.h>

#include "time/numbers.h"
#include "time/pendulum/moments.h"
#include "time/pendulum/words.h"
#include "value/str.h"

typedef enum {
    /* Of the date. */
    YEAR,
    SHORT_YEAR,
    QUARTER,
    MONTH,
    MONTH_NAME,
    WEEK,
    DAY,
    DAY_OF_YEAR,
    WEEKDAY_NAME,
    WEEKDAY_FROM_SUNDAY,
    WEEKDAY_FROM_SUNDAY_AS_1,
    ISO_WEEKDAY,
    /* Of both. */
    TIMESTAMP,
    TIMESTAMP_MILLISECONDS,
    ZONE_NAME,
    /* Of the time of day. */
    HOUR,
    HOUR_OF_12,
    HALF_OF_DAY,
    MINUTE,
    SECOND,
    FRACTION,
    OFFSET,
    ZONE_ABBREVIATION,
    /* Of neither. */
    EXPANSION,
    ITSELF, /* pendulum reads it as one token, and then prints it unchanged */
} Subject;

enum { AS_ORDINAL = -1 };

typedef struct {
    const char *token;
    Subject subject;
    int size; /* digits of a number, or letters of a name (0 for all), or AS_ORDINAL */
    const char *text;
} Token;

/* A token comes before any that it starts with. */
static const Token TOKENS[] = {
    {"YYYY", YEAR, 1},
    {"YY", SHORT_YEAR},
    {"Y", YEAR, 1},
    {"MMMM", MONTH_NAME},
    {"MMM", MONTH_NAME, 3},
    {"MM", MONTH, 2},
    {"Mo", MONTH, AS_ORDINAL},
    {"M", MONTH, 1},
    {"DDDD", DAY_OF_YEAR, 3},
    {"DDDo", DAY_OF_YEAR, AS_ORDINAL},
    {"DDD", DAY_OF_YEAR, 1},
    {"DD", DAY, 2},
    {"Do", DAY, AS_ORDINAL},
    {"D", DAY, 1},
    {"HH", HOUR, 2},
    {"H", HOUR, 1},
    {"hh", HOUR_OF_12, 2},
    {"h", HOUR_OF_12, 1},
    {"mm", MINUTE, 2},
    {"m", MINUTE, 1},
    {"ss", SECOND, 2},
    {"s", SECOND, 1},
    {"SSSSSSSSS", ITSELF},
    {"SSSSSSSS", ITSELF},
    {"SSSSSSS", ITSELF},
    {"SSSSSS", FRACTION, 6},
    {"SSSSS", FRACTION, 5},
    {"SSSS", FRACTION, 4},
    {"SSS", FRACTION, 3},
    {"SS", FRACTION, 2},
    {"S", FRACTION, 1},
    {"A", HALF_OF_DAY},
    {"ZZ", OFFSET, .text = ""},
    {"Z", OFFSET, .text = ":"},
    {"zz", ZONE_ABBREVIATION},
    {"z", ZONE_NAME},
    {"X", TIMESTAMP},
    {"x", TIMESTAMP_MILLISECONDS},
    {"Qo", QUARTER, AS_ORDINAL},
    {"Q", QUARTER, 1},
    {"dddd", WEEKDAY_NAME},
    {"ddd", WEEKDAY_NAME, 3},
    {"dd", WEEKDAY_NAME, 2},
    {"do", WEEKDAY_FROM_SUNDAY, AS_ORDINAL},
    {"d", WEEKDAY_FROM_SUNDAY, 1},
    {"eo", WEEKDAY_FROM_SUNDAY_AS_1, AS_ORDINAL},
    {"e", WEEKDAY_FROM_SUNDAY, 1},
    {"EEEE", ITSELF},
    {"EEE", ITSELF},
    {"EE", ITSELF},
    {"E", ISO_WEEKDAY, 1},
    {"wo", WEEK, AS_ORDINAL},
    {"ww", ITSELF},
    {"LTS", EXPANSION, .text = "h:mm:ss A"},
    {"LT", EXPANSION, .text = "h:mm A"},
    {"LLLL", EXPANSION, .text = "dddd, MMMM D, YYYY h:mm A"},
    {"LLL", EXPANSION, .text = "MMMM D, YYYY h:mm A"},
    {"LL", EXPANSION, .text = "MMMM D, YYYY"},
    {"L", EXPANSION, .text = "MM/DD/YYYY"},
};

typedef struct {
    Buffer out;
    Moment moment;
    Civil civil;
    bool has_date, has_clock;
} Formatter;

static void add_format(Formatter *formatter, Text format);

static int number_for(const Formatter *formatter, const Token *token) {
    static const int last_digit[] = {0, 100000, 10000, 1000, 100, 10, 1};
    const Civil *civil = &formatter->civil;
    int weekday = weekday_of(wall_day(formatter->moment.wall));
    switch (token->subject) {
    case YEAR:
        return civil->year;
    case QUARTER:
        return (civil->month + 2) / 3;
    case MONTH:
        return civil->month;
    case WEEK:
        return wall_iso_week(formatter->moment.wall).week;
    case DAY:
        return civil->day;
    case DAY_OF_YEAR:
        return day_of_year(*civil);
    case WEEKDAY_FROM_SUNDAY:
        return (weekday + 1) % 7;
    case WEEKDAY_FROM_SUNDAY_AS_1:
        return (weekday + 1) % 7 + 1;
    case ISO_WEEKDAY:
        return weekday + 1;
    case HOUR:
        return civil->hour;
    case HOUR_OF_12:
        return (civil->hour + 11) % 12 + 1;
    case MINUTE:
        return civil->minute;
    case SECOND:
        return civil->second;
    default:
        return civil->microsecond / last_digit[token->size];
    }
}

static void add_number(Buffer *out, int number, int size) {
    static const char *const suffixes[] = {"th", "st", "nd", "rd"};
    buffer_add_digits(out, number, size == AS_ORDINAL ? 1 : (size_t)size);
    if (size == AS_ORDINAL) {
        buffer_add_string(out,
                          suffixes[number % 10 > 3 || number / 10 % 10 == 1 ? 0 : number % 10]);
    }
}

static void add_name(Buffer *out, const char *name, int letters) {
    buffer_add(out, (Text){name, letters ? (size_t)letters : strlen(name)});
}

/* Whatever follows the first two digits. */
static void add_short_year(Buffer *out, int year) {
    if (year >= 100) {
        buffer_add_digits(out, year % (year < 1000 ? 10 : 100), year < 1000 ? 1 : 2);
    }
}

static void add_zone(Formatter *formatter, const Token *token) {
    Moment moment = formatter->moment;
    Buffer *out = &formatter->out;
    if (token->subject == ZONE_NAME) {
        buffer_add(out, pendulum_tz_of(moment) ? value_text(moment.tz->name) : TEXT(""));
    } else if (moment.tz && token->subject == ZONE_ABBREVIATION) {
        buffer_add_str(out, moment_tzname(out->vm, object_value(&moment), NULL));
    } else if (moment.tz) {
        int64_t offset = moment.wall - moment_instant(moment);
        buffer_add_byte(out, offset < 0 ? '-' : '+');
        buffer_add_digits(out, llabs(offset) / MICROS_PER_HOUR, 2);
        buffer_add_string(out, token->text);
        buffer_add_digits(out, llabs(offset) / MICROS_PER_MINUTE % 60, 2);
    }
}

static void add_timestamp(Formatter *formatter, bool milliseconds) {
    int64_t seconds = 0;
    pendulum_timestamp(formatter->out.vm, formatter->moment, &seconds);
    buffer_printf(&formatter->out, "%" PRId64,
                  milliseconds ? seconds * 1000 + formatter->civil.microsecond / 1000 : seconds);
}

static void add_token(Formatter *formatter, const Token *token) {
    Buffer *out = &formatter->out;
    switch (token->subject) {
    case SHORT_YEAR:
        add_short_year(out, formatter->civil.year);
        break;
    case MONTH_NAME:
        add_name(out, MONTH_NAMES[formatter->civil.month - 1], token->size);
        break;
    case WEEKDAY_NAME:
        add_name(out, WEEKDAY_NAMES[weekday_of(wall_day(formatter->moment.wall))], token->size);
        break;
    case HALF_OF_DAY:
        buffer_add_string(out, formatter->civil.hour < 12 ? "AM" : "PM");
        break;
    case TIMESTAMP:
    case TIMESTAMP_MILLISECONDS:
        add_timestamp(formatter, token->subject == TIMESTAMP_MILLISECONDS);
        break;
    case OFFSET:
    case ZONE_ABBREVIATION:
    case ZONE_NAME:
        add_zone(formatter, token);
        break;
    case EXPANSION:
        add_format(formatter, text_of(token->text));
        break;
    case ITSELF:
        buffer_add_string(out, token->token);
        break;
    default:
        add_number(out, number_for(formatter, token), token->size);
    }
}

static const Token *token_at(Text rest) {
    for (const Token *token = TOKENS; token < TOKENS + COUNT_OF(TOKENS); token++) {
        if (token->token[0] == rest.data[0] && text_starts_with(rest, text_of(token->token))) {
            return token;
        }
    }
    return NULL;
}

static bool has_subject(const Formatter *formatter, Subject subject) {
    return (formatter->has_date || subject >= HOUR) &&
           (formatter->has_clock || subject < TIMESTAMP || subject >= EXPANSION);
}

/* The length of a bracketed part: up to the last "]" before the next "[". 0 if there is none. */
static size_t bracketed_length(Text rest) {
    size_t length = 0;
    for (size_t i = 1; i < rest.length && rest.data[i] != '['; i++) {
        length = rest.data[i] == ']' ? i + 1 : length;
    }
    return length;
}

/* Adds the first part of `rest`, and gives its length. */
static size_t add_part(Formatter *formatter, Text rest) {
    size_t length = rest.data[0] == '[' ? bracketed_length(rest) : 0;
    if (length) {
        buffer_add(&formatter->out, text_slice(rest, 1, length - 1));
        return length;
    }
    const Token *token = token_at(rest);
    if (!token) {
        size_t escaped = rest.data[0] == '\\' && rest.length > 1 && rest.data[1] != '\n';
        buffer_add_byte(&formatter->out, rest.data[escaped]);
        return 1 + escaped;
    }
    if (has_subject(formatter, token->subject)) {
        add_token(formatter, token);
    } else {
        vm_fail(formatter->out.vm, &AttributeError, "'%s' object has no attribute for the token %s",
                formatter->moment.object.type->name, token->token);
    }
    return strlen(token->token);
}

static void add_format(Formatter *formatter, Text format) {
    while (format.length && !vm_failed(formatter->out.vm)) {
        format = text_from(format, add_part(formatter, format));
    }
}

Value pendulum_format(Vm *vm, Moment moment, Text format) {
    Formatter formatter = {
        {vm}, moment, civil_of(moment.wall), moment_has_date(moment), moment_has_clock(moment)};
    vm_spend(vm, format.length);
    add_format(&formatter, format);
    return buffer_value(&formatter.out);
}

Value pendulum_format_method(Vm *vm, Value self, const Value *args) {
    Text format;
    return check_locale(vm, is_truthy(vm, args[1]) ? args[1] : NONE) &&
                   argument_text(vm, args[0], &format)
               ? pendulum_format(vm, moment_of(self), format)
               : FAILED;
}

Value pendulum_for_json(Vm *vm, Value self, const Value *args) {
    return time_isoformat(vm, self);
}

Value pendulum_format_slot(Vm *vm, Value self, Text spec) {
    return spec.length == 0 || text_has_byte(spec, '%')
               ? moment_format(vm, self, spec)
               : pendulum_format(vm, moment_of(self), spec);
}

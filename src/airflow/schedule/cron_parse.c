/* Reading a cron string. Where croniter departs from cron, so does this. */
#include <glib.h>

#include "airflow/schedule/cron.h"

enum { NAME_LENGTH = 3, MOST_DIGITS = 6, MOST_WEEKS = 5, OTHER_SUNDAY = 7 };

static const struct {
    const char *title;
    int least, most;
    const char *names; /* of the values from `least` up, without spaces */
} FIELDS[CRON_FIELD_COUNT] = {
    [CRON_MINUTE] = {"minute", 0, 59, ""},
    [CRON_HOUR] = {"hour", 0, 23, ""},
    [CRON_DAY] = {"day", 1, 31, ""},
    [CRON_MONTH] = {"month", 1, 12, "janfebmaraprmayjunjulaugsepoctnovdec"},
    [CRON_WEEKDAY] = {"weekday", 0, 6, "sunmontuewedthufrisat"},
    [CRON_SECOND] = {"second", 0, 59, ""},
};

static const struct {
    const char *name;
    const char *cron;
    bool in_airflow, in_croniter; /* Airflow looks first, and only croniter ignores case */
} PRESETS[] = {
    {"@hourly", "0 * * * *", true, true},       {"@daily", "0 0 * * *", true, true},
    {"@weekly", "0 0 * * 0", true, true},       {"@monthly", "0 0 1 * *", true, true},
    {"@quarterly", "0 0 1 */3 *", true, false}, {"@yearly", "0 0 1 1 *", true, true},
    {"@midnight", "0 0 * * *", false, true},    {"@annually", "0 0 1 1 *", false, true},
};

/* Consumes `word`, in any case, if `*rest` starts with it. */
static bool take_word(Text *rest, Text word) {
    bool is_next =
        rest->length >= word.length && g_ascii_strncasecmp(rest->data, word.data, word.length) == 0;
    *rest = text_from(*rest, is_next ? word.length : 0);
    return is_next;
}

static bool is_word(Text text, const char *word) {
    return take_word(&text, text_of(word)) && text.length == 0;
}

Text cron_without_preset(Text text) {
    for (size_t i = 0; i < COUNT_OF(PRESETS); i++) {
        if (PRESETS[i].in_airflow && text_is(text, PRESETS[i].name)) {
            return text_of(PRESETS[i].cron);
        }
    }
    return text;
}

static Text without_alias(Text text) {
    for (size_t i = 0; i < COUNT_OF(PRESETS); i++) {
        if (PRESETS[i].in_croniter && is_word(text, PRESETS[i].name)) {
            return text_of(PRESETS[i].cron);
        }
    }
    return text;
}

static bool take_number(Text *rest, int least, int most, int *number) {
    size_t digits = 0;
    for (*number = 0; digits < MOST_DIGITS && g_ascii_isdigit(text_byte(*rest, digits)); digits++) {
        *number = *number * 10 + g_ascii_digit_value(rest->data[digits]);
    }
    *rest = text_from(*rest, digits);
    return digits > 0 && *number >= least && *number <= most;
}

/* A number or a name. */
static bool take_value(Text *rest, CronField field, int *value) {
    const char *name = FIELDS[field].names;
    for (*value = FIELDS[field].least; *name; name += NAME_LENGTH, ++*value) {
        if (take_word(rest, (Text){name, NAME_LENGTH})) {
            return true;
        }
    }
    int most = field == CRON_WEEKDAY ? OTHER_SUNDAY : FIELDS[field].most;
    bool is_valid = take_number(rest, FIELDS[field].least, most, value);
    if (field == CRON_WEEKDAY) {
        *value %= OTHER_SUNDAY;
    }
    return is_valid;
}

/* A range whose end is below its start wraps around. */
static uint64_t range_bits(CronField field, int first, int last, int step) {
    int least = FIELDS[field].least;
    int size = FIELDS[field].most - least + 1;
    uint64_t bits = 0;
    for (int value = first; value <= (last < first ? last + size : last); value += step) {
        bits |= UINT64_C(1) << (least + (value - least) % size);
    }
    return bits;
}

/* A value, a range or `*`, each with an optional step. Gives its bits, or 0 if it is malformed. */
static uint64_t take_range(Text *rest, CronField field) {
    int first = FIELDS[field].least;
    int last = FIELDS[field].most;
    int step = 1;
    if (!take_word(rest, TEXT("*"))) {
        if (!take_value(rest, field, &first)) {
            return 0;
        }
        if (!is_among(text_byte(*rest, 0), "-/")) {
            return UINT64_C(1) << first;
        }
        bool runs_to_month_end = field == CRON_DAY && take_word(rest, TEXT("-l"));
        if (!runs_to_month_end && take_word(rest, TEXT("-"))) {
            if (!take_value(rest, field, &last)) {
                return 0;
            }
            if (first == last) { /* to croniter, `5-5` goes all the way round */
                first = FIELDS[field].least;
                last = FIELDS[field].most;
            }
        }
    }
    if (take_word(rest, TEXT("/")) && !take_number(rest, 1, INT32_MAX, &step)) {
        return 0;
    }
    return range_bits(field, first, last, step);
}

/* An item of the weekdays' list that picks a week of the month: `L5`, `5#2` or `1-5#2`. */
static bool take_numbered_weekdays(Text *rest, Cron *cron) {
    int week = CRON_LAST;
    uint64_t weekdays = 0;
    if (take_word(rest, TEXT("l"))) {
        int weekday = 0;
        if (take_number(rest, 0, OTHER_SUNDAY, &weekday)) {
            weekdays = UINT64_C(1) << weekday % OTHER_SUNDAY;
        }
    } else {
        weekdays = take_range(rest, CRON_WEEKDAY);
        if (!take_word(rest, TEXT("#")) || !take_number(rest, 1, MOST_WEEKS, &week)) {
            return false;
        }
    }
    for (size_t weekday = 0; weekday < COUNT_OF(cron->weeks); weekday++) {
        cron->weeks[weekday] |= (uint8_t)((weekdays >> weekday & 1) << week);
    }
    cron->allowed[CRON_WEEKDAY] |= weekdays;
    return weekdays != 0;
}

static bool numbers_weekdays(Text weekdays) {
    return text_has(weekdays, "#") || text_has(weekdays, "l") || text_has(weekdays, "L");
}

static bool is_near_weekday(Text days) {
    return text_has(days, "w") || text_has(days, "W");
}

static bool is_any_day(Text text) {
    return text_is(text, "*") || text_is(text, "?");
}

/* `15W` or `W15`. */
static bool read_near_weekday(Text text, Cron *cron) {
    bool letter_is_first = take_word(&text, TEXT("w"));
    return take_number(&text, 1, FIELDS[CRON_DAY].most, &cron->weekday_near) &&
           is_word(text, letter_is_first ? "" : "w");
}

static bool take_item(Text *rest, CronField field, Cron *cron) {
    if (field == CRON_DAY && take_word(rest, TEXT("l"))) {
        cron->allowed[field] |= UINT64_C(1) << CRON_LAST;
        return true;
    }
    bool is_bare_star = text_byte(*rest, 0) == '*' && text_byte(*rest, 1) != '/';
    uint64_t bits = is_bare_star ? 0 : take_range(rest, field);
    cron->allowed[field] |= bits;
    return bits != 0;
}

static bool read_field(Text text, CronField field, Cron *cron) {
    if (field == CRON_DAY || field == CRON_WEEKDAY ? is_any_day(text) : text_is(text, "*")) {
        cron->allowed[field] = range_bits(field, FIELDS[field].least, FIELDS[field].most, 1);
        return true;
    }
    if (field == CRON_DAY && is_near_weekday(text)) {
        return read_near_weekday(text, cron);
    }
    bool is_numbered = field == CRON_WEEKDAY && numbers_weekdays(text);
    if (is_numbered && (text_has(text, "/") || text_has(text, "*"))) {
        return false;
    }
    do {
        if (!(is_numbered ? take_numbered_weekdays(&text, cron) : take_item(&text, field, cron))) {
            return false;
        }
    } while (take_word(&text, TEXT(",")));
    return text.length == 0;
}

/* The next field, which is empty at the end. */
static Text take_field(Text *rest) {
    while (g_ascii_isspace(text_byte(*rest, 0))) {
        *rest = text_from(*rest, 1);
    }
    size_t length = 0;
    while (length < rest->length && !g_ascii_isspace(rest->data[length])) {
        length++;
    }
    Text field = text_slice(*rest, 0, length);
    *rest = text_from(*rest, length);
    return field;
}

bool cron_parse(Vm *vm, Text text, Cron *cron) {
    *cron = (Cron){0};
    Text rest = without_alias(cron_without_preset(text));
    Text fields[CRON_FIELD_COUNT];
    for (CronField field = 0; field < CRON_FIELD_COUNT; field++) {
        fields[field] = take_field(&rest);
    }
    if (fields[CRON_WEEKDAY].length == 0 || take_field(&rest).length > 0) {
        return vm_fail(vm, &UnsupportedError,
                       "the cron string '%.*s' is no preset, and has neither five fields nor six",
                       TEXT_ARG(text));
    }
    if (fields[CRON_SECOND].length == 0) {
        fields[CRON_SECOND] = TEXT("0");
    }
    for (CronField field = 0; field < CRON_FIELD_COUNT; field++) {
        if (!read_field(fields[field], field, cron)) {
            return vm_fail(vm, &UnsupportedError,
                           "the %s '%.*s' of the cron string '%.*s' is malformed or not supported",
                           FIELDS[field].title, TEXT_ARG(fields[field]), TEXT_ARG(text));
        }
    }
    cron->is_either_day = !is_any_day(fields[CRON_DAY]) && !is_any_day(fields[CRON_WEEKDAY]) &&
                          !cron->weekday_near && !numbers_weekdays(fields[CRON_WEEKDAY]);
    return true;
}

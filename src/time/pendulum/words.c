/* in_words() and diff_for_humans(). */
#include "time/pendulum/words.h"

#include <inttypes.h>
#include <stdlib.h>

#include "time/pendulum/interval.h"
#include "value/containers.h"
#include "value/ops.h"
#include "value/str.h"

const char *const UNIT_NAMES[UNIT_COUNT] = {"year", "month",  "week",   "day",
                                            "hour", "minute", "second", "microsecond"};

bool check_locale(Vm *vm, Value locale) {
    Text name = TEXT("en");
    if (is_given(locale) && (!argument_text(vm, locale, &name) ||
                             !argument_text(vm, str_lower(vm, str_value(name)), &name))) {
        return false;
    }
    return text_is_one_of(name, "en en_us en-us") ||
           vm_fail(vm, &UnsupportedError, "the locale '%.*s': only English is built in",
                   TEXT_ARG(name));
}

static Value counted(Vm *vm, int64_t count, Unit unit) {
    return str_printf(vm, "%" PRId64 " %s%s", count, UNIT_NAMES[unit],
                      llabs(count) == 1 ? "" : "s");
}

static Value less_than_a_second(Vm *vm, const Duration *duration) {
    int64_t micros = llabs(duration->parts[UNIT_MICROSECONDS]);
    if (micros == 0) {
        return counted(vm, 0, UNIT_MICROSECONDS);
    }
    Value seconds = value_format(vm, float_value((double)micros / 1e6), TEXT(".2f"));
    bool singular = duration->delta.object.type == &INTERVAL_CLASS;
    return str_concat(vm, seconds, singular ? STR(" second") : STR(" seconds"));
}

Value duration_in_words(Vm *vm, const Duration *duration, Value separator) {
    Value words[UNIT_COUNT];
    size_t count = 0;
    for (Unit unit = UNIT_YEARS; unit < UNIT_MICROSECONDS; unit++) {
        if (duration->parts[unit]) {
            words[count++] = counted(vm, duration->parts[unit], unit);
        }
    }
    if (count == 0) {
        words[count++] = less_than_a_second(vm, duration);
    }
    return value_invoke(vm, separator, "join", (Value[]){list_of(vm, words, count)}, 1);
}

/* The largest unit, and one more of it when the next is past pendulum's threshold. */
static Value approximately(Vm *vm, const int64_t *parts) {
    int64_t days = parts[UNIT_WEEKS] * 7 + parts[UNIT_DAYS];
    const bool rounds_up[UNIT_COUNT] = {
        [UNIT_YEARS] = parts[UNIT_MONTHS] > 6,
        [UNIT_MONTHS] = days >= 27,
        [UNIT_WEEKS] = parts[UNIT_DAYS] > 3,
        [UNIT_DAYS] = parts[UNIT_HOURS] >= 22,
    };
    if (parts[UNIT_YEARS] <= 0 && parts[UNIT_MONTHS] == 11 && days > 15) {
        return counted(vm, 1, UNIT_YEARS);
    }
    for (Unit unit = UNIT_YEARS; unit <= UNIT_SECONDS; unit++) {
        if (parts[unit] > (unit == UNIT_SECONDS ? 10 : 0)) {
            return counted(vm, parts[unit] + rounds_up[unit], unit);
        }
    }
    return STR("a few seconds");
}

Value duration_for_humans(Vm *vm, const Duration *duration, bool from_now, bool absolute) {
    Value length = approximately(vm, duration->parts);
    if (absolute) {
        return length;
    }
    if (from_now) {
        return duration->invert ? str_concat(vm, STR("in "), length)
                                : str_concat(vm, length, STR(" ago"));
    }
    return str_concat(vm, length, duration->invert ? STR(" after") : STR(" before"));
}

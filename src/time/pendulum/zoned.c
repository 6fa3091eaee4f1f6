/* Reading the zone in brackets at the end of a datetime. */
#include "time/pendulum/zoned.h"

#include "time/pendulum/moments.h"

Value zoned_datetime_parse(Vm *vm, Text text) {
    size_t bracket = text_find(text, TEXT("["), 0);
    if (bracket == TEXT_NOT_FOUND || !text_ends_with(text, TEXT("]"))) {
        return datetime_fromisoformat(vm, text);
    }
    Value plain = datetime_fromisoformat(vm, text_slice(text, 0, bracket));
    Value zone = pendulum_timezone(vm, str_value(text_slice(text, bracket + 1, text.length - 1)));
    if (vm_failed(vm)) {
        return FAILED;
    }
    Moment moment = moment_of(plain);
    moment.object.type = &PENDULUM_DATETIME_CLASS;
    if (moment.tz) {
        moment_convert(vm, &moment, tz_in(zone));
    } else {
        moment.fold = true; /* as in pendulum.datetime() */
        pendulum_localize(vm, &moment, tz_in(zone), false);
    }
    return moment_value(vm, moment);
}

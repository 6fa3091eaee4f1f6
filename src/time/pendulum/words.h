/* Durations in words. Of pendulum's locales, only English is here. */
#ifndef AIRPACT_TIME_PENDULUM_WORDS_H
#define AIRPACT_TIME_PENDULUM_WORDS_H

#include "time/pendulum/duration.h"

extern const char *const UNIT_NAMES[UNIT_COUNT]; /* in the singular */

/* Accepts a `locale` argument that means English: absent, None, "en" or "en_US". */
bool check_locale(Vm *vm, Value locale);

/* "1 week 2 days". */
Value duration_in_words(Vm *vm, const Duration *duration, Value separator);

/* "3 days ago" when `from_now`, "3 days before" when not, and "3 days" when `absolute`. */
Value duration_for_humans(Vm *vm, const Duration *duration, bool from_now, bool absolute);

#endif

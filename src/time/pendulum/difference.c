/* Calendar distances. pendulum subtracts field by field and borrows from the next, with habits of
 * its own that show in in_words() and diff_for_humans(); each is named below. */
#include "time/pendulum/difference.h"

#include "time/pendulum/timezone.h"

static bool has_zone_name(Moment moment) {
    return moment.tz && (moment.tz->zone || pendulum_tz_of(moment));
}

static bool in_one_zone(Moment a, Moment b) {
    return has_zone_name(a) && has_zone_name(b) &&
           text_equal(value_text(a.tz->name), value_text(b.tz->name));
}

/* A field may be left at its limit, as minute 60, and the day may leave its month. */
static void move_to_utc(Civil *civil, int offset) {
    static const int limits[] = {[FIELD_HOUR] = 24, [FIELD_MINUTE] = 60, [FIELD_SECOND] = 60};
    civil->hour -= offset / SECONDS_PER_HOUR;
    civil->minute -= offset / 60 % 60;
    civil->second -= offset % 60;
    for (size_t i = FIELD_SECOND; i >= FIELD_HOUR; i--) {
        int carry = civil->fields[i] < 0 ? -1 : civil->fields[i] > limits[i];
        civil->fields[i] -= carry * limits[i];
        civil->fields[i - 1] += carry;
    }
}

static Civil fields_of(Moment moment, bool in_utc) {
    Civil civil = civil_of(moment.wall);
    int64_t offset;
    if (in_utc && moment_offset(moment, &offset)) {
        move_to_utc(&civil, (int)floor_divide(offset, MICROS_PER_SECOND));
    }
    return civil;
}

static bool comes_after(const Civil *a, const Civil *b) {
    size_t i = 0;
    while (i < FIELD_MICROSECOND && a->fields[i] == b->fields[i]) {
        i++;
    }
    return a->fields[i] > b->fields[i];
}

/* From one month's end to another's is a whole number of months, whatever their lengths. */
static void borrow_month(Civil *counts, const Civil *from, const Civil *to) {
    int length = days_in_month(to->year, to->month);
    int previous = to->month == 1 ? 31 : days_in_month(to->year, to->month - 1);
    if (counts->day == length - previous) {
        counts->day = 0;
        return;
    }
    counts->day += counts->day < length - previous && previous < from->day ? from->day : previous;
    counts->month--;
}

static Civil count_between(const Civil *from, const Civil *to) {
    static const int sizes[FIELD_COUNT] = {0, 12, 0, 24, 60, 60, MICROS_PER_SECOND};
    Civil counts = {0};
    for (size_t i = FIELD_MICROSECOND; i > FIELD_YEAR; i--) {
        counts.fields[i] += to->fields[i] - from->fields[i];
        if (counts.fields[i] < 0 && i == FIELD_DAY) {
            borrow_month(&counts, from, to);
        } else if (counts.fields[i] < 0) {
            counts.fields[i] += sizes[i];
            counts.fields[i - 1]--;
        }
    }
    counts.year += to->year - from->year;
    return counts;
}

Difference calendar_difference(Moment start, Moment end) {
    Difference difference = {.total_days = wall_day(end.wall) - wall_day(start.wall)};
    bool in_utc = difference.total_days == 0 || !in_one_zone(start, end);
    Civil from = fields_of(start, in_utc), to = fields_of(end, in_utc);
    if (end.object.type != &DATETIME_CLASS) { /* a subclass at the end is taken for a date */
        to = civil_of(moment_date(end, &DATE_CLASS).wall);
    }
    bool backwards = comes_after(&from, &to);
    difference.counts = backwards ? count_between(&to, &from) : count_between(&from, &to);
    for (size_t i = 0; backwards && i < FIELD_COUNT; i++) {
        difference.counts.fields[i] *= -1;
    }
    return difference;
}

/* Finding the times that a cron string matches: day by day, and then within the day. */
#include "airflow/schedule/cron.h"

enum { MOST_YEARS = 50, WEEK = 7, SUNDAY = 0, SATURDAY = 6 };

static bool has_bit(uint64_t bits, int bit) {
    return bits >> bit & 1;
}

static int cron_weekday(int64_t day) {
    return (weekday_of(day) + 1) % WEEK;
}

/* The day from Monday to Friday that is nearest to `day`, without leaving the month. */
static int nearest_weekday(Civil month, int day) {
    int last = days_in_month(month.year, month.month);
    day = day < last ? day : last;
    int weekday = cron_weekday(day_number(month.year, month.month, day));
    if (weekday == SATURDAY) {
        return day > 1 ? day - 1 : day + 2;
    }
    if (weekday == SUNDAY) {
        return day < last ? day + 1 : day - 2;
    }
    return day;
}

static bool matches_day_of_month(const Cron *cron, Civil date) {
    if (cron->weekday_near) {
        return date.day == nearest_weekday(date, cron->weekday_near);
    }
    return has_bit(cron->allowed[CRON_DAY], date.day) ||
           (has_bit(cron->allowed[CRON_DAY], CRON_LAST) &&
            date.day == days_in_month(date.year, date.month));
}

static bool matches_weekday(const Cron *cron, Civil date, int weekday) {
    uint8_t weeks = cron->weeks[weekday];
    if (!weeks) {
        return has_bit(cron->allowed[CRON_WEEKDAY], weekday);
    }
    return has_bit(weeks, (date.day - 1) / WEEK + 1) ||
           (has_bit(weeks, CRON_LAST) && date.day + WEEK > days_in_month(date.year, date.month));
}

static bool matches_date(const Cron *cron, Civil date, int weekday) {
    if (!has_bit(cron->allowed[CRON_MONTH], date.month)) {
        return false;
    }
    bool by_day = matches_day_of_month(cron, date);
    bool by_weekday = matches_weekday(cron, date, weekday);
    return cron->is_either_day ? by_day || by_weekday : by_day && by_weekday;
}

/* The length of the largest unit around `wall` that does not match, or 0 if they all do. */
static int64_t mismatch(const Cron *cron, Wall wall, Civil civil) {
    if (!matches_date(cron, civil, cron_weekday(wall_day(wall)))) {
        return MICROS_PER_DAY;
    }
    if (!has_bit(cron->allowed[CRON_HOUR], civil.hour)) {
        return MICROS_PER_HOUR;
    }
    if (!has_bit(cron->allowed[CRON_MINUTE], civil.minute)) {
        return MICROS_PER_MINUTE;
    }
    return has_bit(cron->allowed[CRON_SECOND], civil.second) ? 0 : MICROS_PER_SECOND;
}

/* The first whole second outside the unit that holds `wall`. */
static Wall leave_unit(Wall wall, int64_t unit, int direction) {
    Wall start = wall - floor_modulo(wall, unit);
    return direction > 0 ? start + unit : start - MICROS_PER_SECOND;
}

bool cron_search(const Cron *cron, Wall from, int direction, Wall *found) {
    if (!wall_is_valid(from)) {
        return false;
    }
    int first_year = civil_of(from).year;
    /* Going back, the whole second that `from` is a fraction past counts too. */
    Wall wall = leave_unit(direction > 0 ? from : from + MICROS_PER_SECOND - 1, MICROS_PER_SECOND,
                           direction);
    while (wall_is_valid(wall)) {
        Civil civil = civil_of(wall);
        if ((civil.year - first_year) * direction > MOST_YEARS) {
            break;
        }
        int64_t unit = mismatch(cron, wall, civil);
        if (unit == 0) {
            *found = wall;
            return true;
        }
        wall = leave_unit(wall, unit, direction);
    }
    return false;
}

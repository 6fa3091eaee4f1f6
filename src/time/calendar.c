/* Calendar arithmetic. Years are taken to start in March here, so that a leap day comes last. */
#include "time/calendar.h"

enum { DAYS_PER_400_YEARS = 146097, MARCH_OF_YEAR_0 = -719468 };

const char *const MONTH_NAMES[12] = {"January",   "February", "March",    "April",
                                     "May",       "June",     "July",     "August",
                                     "September", "October",  "November", "December"};
const char *const WEEKDAY_NAMES[7] = {"Monday", "Tuesday",  "Wednesday", "Thursday",
                                      "Friday", "Saturday", "Sunday"};

bool is_leap_year(int64_t year) {
    return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
}

int days_in_year(int64_t year) {
    return 365 + is_leap_year(year);
}

int days_in_month(int64_t year, int month) {
    static const int lengths[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    return lengths[month - 1] + (month == 2 && is_leap_year(year));
}

/* In the first `years` of a cycle of 400. */
static unsigned days_in_years(unsigned years) {
    return years * 365 + years / 4 - years / 100 + years / 400;
}

static int64_t first_of_march(int64_t year) {
    return MARCH_OF_YEAR_0 + floor_divide(year, 400) * DAYS_PER_400_YEARS +
           days_in_years((unsigned)floor_modulo(year, 400));
}

/* From March on, every five months hold 153 days. */
static int days_after_march(int months) {
    return (months * 153 + 2) / 5;
}

int64_t day_number(int64_t year, int month, int64_t day) {
    return first_of_march(year - (month < 3)) + days_after_march((month + 9) % 12) + day - 1;
}

Civil civil_of(Wall wall) {
    /* Within a cycle of 400 years all is small and positive, which divides much faster. */
    int64_t days = wall_day(wall) - MARCH_OF_YEAR_0;
    int64_t cycle = floor_divide(days, DAYS_PER_400_YEARS);
    unsigned day = (unsigned)(days - cycle * DAYS_PER_400_YEARS);
    unsigned year = day * 400 / DAYS_PER_400_YEARS;
    year += days_in_years(year + 1) <= day; /* the estimate is right or one short */
    unsigned elapsed = day - days_in_years(year);
    unsigned months = (elapsed * 5 + 2) / 153;
    unsigned second = (unsigned)(wall_clock(wall) / MICROS_PER_SECOND);
    return (Civil){
        .year = (int)(cycle * 400 + year + (months >= 10)),
        .month = (int)((months + 2) % 12 + 1),
        .day = (int)elapsed - days_after_march((int)months) + 1,
        .hour = (int)(second / SECONDS_PER_HOUR),
        .minute = (int)(second / 60 % 60),
        .second = (int)(second % 60),
        .microsecond = (int)(wall_clock(wall) - second * MICROS_PER_SECOND),
    };
}

Wall wall_of(Civil civil) {
    return day_number(civil.year, civil.month, civil.day) * MICROS_PER_DAY +
           civil.hour * MICROS_PER_HOUR + civil.minute * MICROS_PER_MINUTE +
           civil.second * MICROS_PER_SECOND + civil.microsecond;
}

const char *civil_fault(Civil civil) {
    static const struct {
        int least, most;
        const char *fault;
    } ranges[FIELD_COUNT] = {
        {FIRST_YEAR, LAST_YEAR, "year must be in 1..9999"},
        {1, 12, "month must be in 1..12"},
        {1, 31, "day is out of range for month"},
        {0, 23, "hour must be in 0..23"},
        {0, 59, "minute must be in 0..59"},
        {0, 59, "second must be in 0..59"},
        {0, 999999, "microsecond must be in 0..999999"},
    };
    for (size_t i = 0; i < FIELD_COUNT; i++) {
        int most = i == FIELD_DAY ? days_in_month(civil.year, civil.month) : ranges[i].most;
        if (civil.fields[i] < ranges[i].least || civil.fields[i] > most) {
            return ranges[i].fault;
        }
    }
    return NULL;
}

int day_of_year(Civil civil) {
    if (civil.month < 3) {
        return (civil.month - 1) * 31 + civil.day;
    }
    return 31 + days_in_month(civil.year, 2) + days_after_march(civil.month - 3) + civil.day;
}

/* A week belongs to the year that holds its Thursday. */
IsoWeek iso_week_of(int year, int year_day, int weekday) {
    int thursday = year_day - weekday + 3;
    if (thursday < 1) {
        thursday += days_in_year(--year);
    } else if (thursday > days_in_year(year)) {
        thursday -= days_in_year(year++);
    }
    return (IsoWeek){year, (thursday + 6) / 7};
}

IsoWeek wall_iso_week(Wall wall) {
    Civil civil = civil_of(wall);
    return iso_week_of(civil.year, day_of_year(civil), weekday_of(wall_day(wall)));
}

int64_t iso_week_day(int year, int week, int weekday) {
    int64_t in_first_week = day_number(year, 1, 4);
    return in_first_week - weekday_of(in_first_week) + (week - INT64_C(1)) * 7 + weekday - 1;
}

bool iso_week_find(int year, int week, int weekday, int64_t *day) {
    if (year < FIRST_YEAR || year > LAST_YEAR || week < 1 || weekday < 1 || weekday > 7) {
        return false;
    }
    *day = iso_week_day(year, week, weekday);
    return *day < iso_week_day(year + 1, 1, 1) && *day <= LAST_DAY;
}

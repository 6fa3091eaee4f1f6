/* Airflow's cron and delta timetables.
 *
 * A tick is a moment at which the schedule fires. Around a change of the clocks, the tick before
 * the next one is not always the same one, so runs are found as the scheduler finds them: forwards,
 * each from the last. A step from NO_DATE gives NO_DATE, so steps nest and are checked once. */
#include "airflow/schedule/timetable.h"

#include "time/pendulum/timezone.h"

enum {
    FORWARD = 1,
    BACK = -1,
    MONTHS_PER_YEAR = 12,
    /* A search starts so far back that no change of the clocks can mislead it, whether that is near
     * its goal or near the tick before. Each stride is some hours and then two ticks. */
    STRIDES = 2,
    STRIDE_HOURS = 3,
};

static bool is_on(Switch value, bool by_default) {
    return value == SWITCH_DEFAULT ? by_default : value == SWITCH_ON;
}

static bool is_cron(const Timetable *timetable) {
    return timetable->spec.cron.data != NULL;
}

static bool spans_ticks(const Timetable *timetable) {
    return timetable->spec.kind == TIMETABLE_INTERVAL;
}

static bool span_is_valid(TimeSpan span) {
    return span.months >= 0 && span.months <= (int64_t)LAST_YEAR * MONTHS_PER_YEAR &&
           span.seconds >= 0 && span.seconds <= LAST_WALL / MICROS_PER_SECOND;
}

bool timetable_init(Vm *vm, Timetable *timetable, const TimetableSpec *spec,
                    const Release *release) {
    *timetable = (Timetable){*spec};
    TimetableSpec *settled = &timetable->spec;
    if (spec->kind == TIMETABLE_PLAIN) {
        bool has_intervals =
            is_on(spec->creates_intervals, release->plain_schedules_have_intervals) ||
            (!is_cron(timetable) && release->deltas_always_have_intervals);
        settled->kind = has_intervals ? TIMETABLE_INTERVAL : TIMETABLE_TRIGGER;
    }
    settled->catchup =
        is_on(spec->catchup, release->catches_up_by_default) ? SWITCH_ON : SWITCH_OFF;
    settled->zone = spec->zone ? spec->zone : &PENDULUM_UTC;
    bool advances = is_cron(timetable) || spec->delta.months > 0 || spec->delta.seconds > 0;
    if (!advances || !span_is_valid(spec->delta) || !span_is_valid(spec->interval)) {
        return vm_fail(vm, &UnsupportedError,
                       "a schedule's length of time must be positive, and within the calendar");
    }
    return !is_cron(timetable) || cron_parse(vm, spec->cron, &timetable->cron);
}

static Timestamp if_valid(Timestamp moment) {
    return wall_is_valid(moment) ? moment : NO_DATE;
}

/* In UTC, whatever the DAG's zone. A day that the new month lacks becomes its last. */
static Timestamp shifted(Timestamp moment, TimeSpan span, int direction) {
    if (moment == NO_DATE) {
        return NO_DATE;
    }
    Civil civil = civil_of(moment);
    int64_t month =
        (int64_t)civil.year * MONTHS_PER_YEAR + civil.month - 1 + span.months * direction;
    if (month < MONTHS_PER_YEAR) {
        return NO_DATE;
    }
    civil.year = (int)(month / MONTHS_PER_YEAR);
    civil.month = (int)(month % MONTHS_PER_YEAR) + 1;
    int last = days_in_month(civil.year, civil.month);
    civil.day = civil.day < last ? civil.day : last;
    return if_valid(wall_of(civil) + span.seconds * MICROS_PER_SECOND * direction);
}

/* A time that the clocks skip moves past the gap, and one that they repeat is the second. */
static Timestamp instant_at(const Tz *zone, Wall wall) {
    int64_t gap = tz_gap(zone, wall);
    return moment_instant((Moment){{&DATETIME_CLASS}, wall + (gap > 0 ? gap : 0), zone, true});
}

/* The tick after `from`, or before it. */
static Timestamp tick(const Timetable *timetable, Timestamp from, int direction) {
    if (from == NO_DATE || !is_cron(timetable)) {
        return shifted(from, timetable->spec.delta, direction);
    }
    bool fold = false;
    Wall wall = tz_wall_at(timetable->spec.zone, from, &fold);
    Wall match = 0;
    if (!cron_search(&timetable->cron, wall, direction, &match)) {
        return NO_DATE;
    }
    /* A cron string for every hour goes by elapsed time, so that no hour is lost or doubled. */
    if (timetable->cron.allowed[CRON_HOUR] == CRON_EVERY_HOUR) {
        return if_valid(from + (match - wall));
    }
    return if_valid(instant_at(timetable->spec.zone, match));
}

/* `moment` if it is a tick, and otherwise the nearest one in that direction. */
static Timestamp aligned(const Timetable *timetable, Timestamp moment, int direction) {
    if (!is_cron(timetable)) {
        return moment;
    }
    Timestamp neighbour = tick(timetable, moment, direction);
    return tick(timetable, neighbour, -direction) == moment ? moment : neighbour;
}

static bool set_dates(RunDates *run, Timestamp start, Timestamp end) {
    *run = (RunDates){start, start, end, end};
    return start != NO_DATE && end != NO_DATE;
}

/* The run that belongs to a tick: its interval starts there, or else it is triggered there. */
static bool run_of_tick(const Timetable *timetable, Timestamp at, RunDates *run) {
    if (spans_ticks(timetable)) {
        return set_dates(run, at, tick(timetable, at, FORWARD));
    }
    return set_dates(run, shifted(at, timetable->spec.interval, BACK), at);
}

/* The tick of the run that follows the one of tick `at`. */
static Timestamp following(const Timetable *timetable, Timestamp at) {
    Timestamp next = tick(timetable, at, FORWARD);
    if (spans_ticks(timetable)) {
        next = aligned(timetable, next, BACK);
        next = next > at ? next : tick(timetable, next, FORWARD);
    }
    return next > at ? next : NO_DATE;
}

static Timestamp early_cron_tick(const Timetable *timetable, Timestamp goal) {
    Timestamp at = goal;
    for (int i = 0; i < STRIDES; i++) {
        at = shifted(at, (TimeSpan){.seconds = (int64_t)STRIDE_HOURS * SECONDS_PER_HOUR}, BACK);
        at = tick(timetable, tick(timetable, at, BACK), BACK);
    }
    Timestamp first = aligned(timetable, timetable->spec.start, FORWARD);
    return at > first ? at : first;
}

static Timestamp early_delta_tick(const Timetable *timetable, Timestamp goal) {
    const TimetableSpec *spec = &timetable->spec;
    Timestamp origin = spec->start == NO_DATE ? 0 : spec->start;
    if (spec->delta.months > 0) {
        return origin; /* months differ in length, so none can be skipped */
    }
    if (spans_ticks(timetable) && spec->catchup == SWITCH_OFF) {
        origin = 0;
    }
    int64_t length = spec->delta.seconds * MICROS_PER_SECOND;
    Timestamp at = if_valid(goal - floor_modulo(goal - origin, length) - length);
    return at > spec->start ? at : spec->start;
}

/* A tick whose run starts by `goal`, or else the DAG's first. */
static Timestamp early_tick(const Timetable *timetable, Timestamp goal) {
    Timestamp end = timetable->spec.end;
    goal = end != NO_DATE && end < goal ? end : goal;
    return is_cron(timetable) ? early_cron_tick(timetable, goal)
                              : early_delta_tick(timetable, goal);
}

static bool is_scheduled(const Timetable *timetable, Timestamp at) {
    return at != NO_DATE && (timetable->spec.end == NO_DATE || at <= timetable->spec.end);
}

bool timetable_last_run(const Timetable *timetable, Timestamp moment, RunDates *run) {
    bool is_found = false;
    RunDates next;
    for (Timestamp at = early_tick(timetable, moment);
         is_scheduled(timetable, at) && run_of_tick(timetable, at, &next) &&
         next.run_after <= moment;
         at = following(timetable, at)) {
        *run = next;
        is_found = true;
    }
    return is_found;
}

bool timetable_first_run(const Timetable *timetable, Timestamp date, RunDates *run) {
    /* Only as far as the seconds: months that are added and taken away again can gain days. */
    Timestamp goal =
        shifted(date, (TimeSpan){.seconds = timetable->spec.interval.seconds}, FORWARD);
    for (Timestamp at = goal == NO_DATE ? NO_DATE : early_tick(timetable, goal);
         is_scheduled(timetable, at) && run_of_tick(timetable, at, run);
         at = following(timetable, at)) {
        if (run->logical_date >= date) {
            return true;
        }
    }
    return false;
}

/* The length of a run's interval under a delta. */
static TimeSpan delta_interval(const Timetable *timetable) {
    return spans_ticks(timetable) ? timetable->spec.delta : timetable->spec.interval;
}

bool timetable_run_starting(const Timetable *timetable, Timestamp moment, RunDates *run) {
    /* Several days can be a month before the last of a month, so such a run must be looked for. */
    if (is_cron(timetable) || timetable->spec.delta.months > 0) {
        return timetable_last_run(timetable, moment, run) && run->run_after == moment;
    }
    return set_dates(run, shifted(moment, delta_interval(timetable), BACK), moment);
}

bool timetable_run_dated(const Timetable *timetable, Timestamp date, RunDates *run) {
    if (is_cron(timetable)) {
        return timetable_first_run(timetable, date, run) && run->logical_date == date;
    }
    return set_dates(run, date, shifted(date, delta_interval(timetable), FORWARD));
}

bool timetable_manual_run(const Timetable *timetable, Timestamp moment, RunDates *run) {
    Timestamp end = spans_ticks(timetable) ? aligned(timetable, moment, BACK) : moment;
    Timestamp start = spans_ticks(timetable) ? tick(timetable, end, BACK)
                                             : shifted(end, timetable->spec.interval, BACK);
    *run = (RunDates){moment, start, end, moment};
    return start != NO_DATE;
}

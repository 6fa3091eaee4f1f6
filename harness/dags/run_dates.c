/* From what the reader tells of a schedule to the runtime's timetable, and from that to a run. */
#include "dags/run_dates.h"

#include "airflow/schedule/of_dag.h"
#include "support/failure.h"
#include "time/pendulum/zoned.h"

static Value date_value(Vm *vm, const char *text) {
    return text ? zoned_datetime_parse(vm, text_of(text)) : ABSENT;
}

static Timestamp instant_or_none(Value date) {
    Timestamp instant = NO_DATE;
    value_is_datetime(date, &instant);
    return instant;
}

/* False, with the reason pending in `vm`, if the schedule can't be followed. */
static bool open_timetable(Vm *vm, const Dag *dag, const Release *release, Timetable *timetable) {
    const Timing *timing = &dag->timing;
    if (!timing->is_known) {
        return vm_fail(vm, &UnsupportedError,
                       "its schedule is not a cron string or a length of time that could be read");
    }
    Value own = date_value(vm, timing->start_date);
    Value by_default = date_value(vm, timing->default_start_date);
    TimetableSpec spec = timing->spec;
    spec.start = instant_or_none(value_or(own, by_default));
    spec.end = instant_or_none(date_value(vm, timing->end_date));
    spec.zone = timing->zone && *timing->zone
                    ? tz_in(pendulum_timezone(vm, str_value(text_of(timing->zone))))
                    : zone_of_date(vm, zone_giving_date(own, by_default, release));
    return !vm_failed(vm) && timetable_init(vm, timetable, &spec, release);
}

static bool find_scheduled(const Timetable *timetable, RunName name, RunDates *dates) {
    if (name.naming == BY_START || name.naming == NEAR) {
        return timetable_last_run(timetable, name.moment, dates) ||
               (name.naming == NEAR && timetable_first_run(timetable, name.moment, dates));
    }
    if (name.naming == BY_DAY && timetable_first_run(timetable, name.moment, dates) &&
        dates->logical_date < name.moment + MICROS_PER_DAY) {
        return true;
    }
    return timetable_run_dated(timetable, name.moment, dates);
}

/* What the timetable's answer rests on, beyond what the DAG file says. */
static const char *assumption(const Dag *dag, const Timetable *timetable, RunKind kind,
                              RunName name) {
    const TimetableSpec *spec = &timetable->spec;
    if (spec->cron.data) {
        return dag->timing.has_hidden_start && !dag->timing.zone
                   ? "its start date is not known, so its zone is taken to be UTC"
                   : NULL;
    }
    if (kind == RUN_MANUAL || name.naming == BY_DATE) {
        return NULL;
    }
    bool is_trigger = spec->kind == TIMETABLE_TRIGGER;
    if (spec->catchup == SWITCH_OFF && (is_trigger || spec->delta.months > 0)) {
        return "the real times depend on when the DAG was switched on";
    }
    return spec->catchup == SWITCH_ON && dag->timing.has_hidden_start
               ? "its start date is not known, so its runs are counted from midnight UTC"
               : NULL;
}

/* A run of which only the name tells anything. */
static RunDates bare_dates(const Dag *dag, RunKind kind, RunName name, const Release *release) {
    bool starts_then = name.naming == BY_START || name.naming == NEAR;
    return (RunDates){run_has_logical_date(dag, kind, release) ? name.moment : NO_DATE, NO_DATE,
                      NO_DATE, starts_then ? name.moment : NO_DATE};
}

static bool find_by_timetable(Vm *vm, const Dag *dag, RunKind kind, RunName name,
                              const Release *release, DatedRun *run) {
    Timetable timetable;
    if (!open_timetable(vm, dag, release, &timetable)) {
        return false;
    }
    RunDates dates;
    if (!(kind == RUN_MANUAL ? timetable_manual_run(&timetable, name.moment, &dates)
                             : find_scheduled(&timetable, name, &dates))) {
        return vm_fail(vm, &UnsupportedError, "its schedule has no run %s",
                       name.naming == BY_START ? "that starts by then" : "with that date");
    }
    if (kind == RUN_MANUAL) {
        dates.run_after = run->dates.run_after; /* any logical date can be asked for at any time */
    }
    *run = (DatedRun){dates, assumption(dag, &timetable, kind, name)};
    return true;
}

/* Under `@once` it is the DAG's start date, unless another is asked for. */
static Timestamp date_of_only_run(const Dag *dag, RunName name) {
    const Timing *timing = &dag->timing;
    Vm vm;
    vm_init(&vm);
    Timestamp start = instant_or_none(
        date_value(&vm, timing->start_date ? timing->start_date : timing->default_start_date));
    vm_free(&vm);
    bool is_named = name.naming == BY_DATE || name.naming == BY_DAY;
    return start == NO_DATE || is_named ? name.moment : start;
}

bool dag_find_run(const Dag *dag, RunKind kind, RunName name, const Release *release, DatedRun *run,
                  GError **error) {
    *run = (DatedRun){bare_dates(dag, kind, name, release)};
    if (kind == RUN_ASSET_TRIGGERED || !run_has_logical_date(dag, kind, release)) {
        return true;
    }
    if (dag->schedule == SCHEDULE_ONCE) {
        Timestamp date = kind == RUN_MANUAL ? name.moment : date_of_only_run(dag, name);
        run->dates = (RunDates){date, date, date, kind == RUN_MANUAL ? run->dates.run_after : date};
        return true;
    }
    bool may_fail = kind != RUN_MANUAL && name.naming == BY_START;
    if (!dag_has_runs(dag, RUN_SCHEDULED, release) && !dag->timing.is_hidden) {
        run->dates.data_interval_start = run->dates.data_interval_end = name.moment;
        run->dates.run_after = kind == RUN_MANUAL ? run->dates.run_after : name.moment;
        return !may_fail || set_error(error, "it has no schedule");
    }
    Vm vm;
    vm_init(&vm);
    if (!find_by_timetable(&vm, dag, kind, name, release, run)) {
        g_autofree char *reason = g_strndup(vm.error.message.data, vm.error.message.length);
        run->doubt = g_intern_string(reason);
    } else {
        may_fail = false;
    }
    vm_free(&vm);
    return !may_fail || set_error(error, "%s", run->doubt);
}

/* The zone of a date that is written as in a scenario, in the terms of dag_zone_name. */
static const char *zone_of(const char *date) {
    const char *name = date ? strchr(date, '[') : NULL;
    if (name) {
        g_autofree char *bare = g_strndup(name + 1, strcspn(name + 1, "]"));
        return g_intern_string(bare);
    }
    if (!date || !g_regex_match_simple("T.*[-+]", date, G_REGEX_RAW, 0)) {
        return "";
    }
    return g_str_has_suffix(date, "+00:00") ? "UTC" : NULL;
}

const char *dag_zone_name(const Dag *dag, const Release *release) {
    const Timing *timing = &dag->timing;
    if (timing->zone || timing->has_hidden_start) {
        return g_intern_string(timing->zone);
    }
    const char *own = zone_of(timing->start_date);
    bool falls_back = !timing->start_date || release->default_start_gives_only_zone;
    return own && !*own && falls_back ? zone_of(timing->default_start_date) : own;
}

/* Counts the shifted runs among a day's worth of hourly ones, in January and in July 2026. */
static void count_shifted(Timetable *timetable, DayShift *shift) {
    enum { RUNS_A_SEASON = 24 };
    static const int64_t SEASONS[] = {1767225600, 1782864000};
    timetable->spec.start = timetable->spec.end = NO_DATE;
    for (size_t season = 0; season < COUNT_OF(SEASONS); season++) {
        Timestamp from = SEASONS[season] * MICROS_PER_SECOND;
        RunDates run;
        for (int i = 0; i < RUNS_A_SEASON && timetable_first_run(timetable, from, &run); i++) {
            bool fold;
            Wall local = tz_wall_at(timetable->spec.zone, run.logical_date, &fold);
            shift->runs++;
            shift->shifted += local / MICROS_PER_DAY != run.logical_date / MICROS_PER_DAY;
            shift->is_ahead = local > run.logical_date;
            from = run.logical_date + MICROS_PER_DAY / RUNS_A_SEASON;
        }
    }
}

DayShift dag_day_shift(const Dag *dag, const Release *release) {
    DayShift shift = {.is_counted = true};
    Vm vm;
    vm_init(&vm);
    Timetable timetable;
    if (dag->timing.spec.cron.data && open_timetable(&vm, dag, release, &timetable)) {
        const Tz *zone = timetable.spec.zone;
        if (zone && zone->zone && zone->name.kind == VALUE_STR) {
            g_autofree char *name = g_strndup(zone->name.bytes, zone->name.length);
            shift.zone = g_intern_string(name);
            count_shifted(&timetable, &shift);
        }
    }
    vm_free(&vm);
    return shift;
}

json_t *timestamp_json(Timestamp moment) {
    Vm vm;
    vm_init(&vm);
    Text text = value_text(instant_isoformat(&vm, moment));
    json_t *json = json_stringn(text.data, text.length);
    vm_free(&vm);
    return json;
}

void run_dates_store(const RunDates *dates, json_t *run) {
    if (dates->logical_date != NO_DATE) {
        json_object_set_new(run, "logical_date", timestamp_json(dates->logical_date));
    }
    if (dates->data_interval_end != NO_DATE) {
        json_object_set_new(run, "data_interval",
                            json_pack("[oo]", timestamp_json(dates->data_interval_start),
                                      timestamp_json(dates->data_interval_end)));
    }
    if (dates->run_after != NO_DATE) {
        json_object_set_new(run, "run_after", timestamp_json(dates->run_after));
    }
}

json_t *dag_start_attributes(const Dag *dag) {
    const Timing *timing = &dag->timing;
    if (timing->has_hidden_start || !(timing->start_date || timing->default_start_date)) {
        return NULL;
    }
    /* A date that is NULL fails its own json_pack, and `*` then leaves its key out. */
    return json_pack("{so* so*}", "start_date", json_pack("{ss}", "$datetime", timing->start_date),
                     "default_args",
                     json_pack("{s{ss}}", "start_date", "$datetime", timing->default_start_date));
}

static bool has_timetable(const Dag *dag, const Release *release) {
    Vm vm;
    vm_init(&vm);
    Timetable timetable;
    bool is_open = open_timetable(&vm, dag, release, &timetable);
    vm_free(&vm);
    return is_open && dag_has_runs(dag, RUN_SCHEDULED, release);
}

json_t *dag_schedule_json(const Dag *dag, const Release *release) {
    const TimetableSpec *spec = &dag->timing.spec;
    if (dag->runs_on_assets || spec->kind == TIMETABLE_TRIGGER || !has_timetable(dag, release)) {
        return NULL;
    }
    bool is_plain = spec->kind == TIMETABLE_PLAIN;
    if (spec->cron.data) {
        json_t *cron = json_stringn(spec->cron.data, spec->cron.length);
        return is_plain
                   ? cron
                   : json_pack("{so ss*}", "cron_interval", cron, "timezone", dag->timing.zone);
    }
    if (spec->delta.months != 0 || !(is_plain || release->deltas_always_have_intervals)) {
        return NULL;
    }
    return json_pack("{sI}", "seconds", (json_int_t)spec->delta.seconds);
}

json_t *dated_scenario(const Dag *dag, const Task *task, RunKind kind, const Release *release,
                       const RunDates *dates) {
    json_t *scenario = task_scenario(dag, task, kind, release);
    run_dates_store(dates, json_section(scenario, "run"));
    json_t *section = json_section(scenario, "dag");
    json_t *start = dag_start_attributes(dag);
    if (!start && !dag->timing.has_hidden_start) {
        start = json_pack("{sn}", "start_date"); /* known to have none, and so to be in UTC */
    }
    json_object_set_new(section, "attributes", start);
    json_object_set_new(section, "schedule", dag_schedule_json(dag, release));
    return scenario;
}

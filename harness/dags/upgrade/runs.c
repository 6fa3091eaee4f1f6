/* Finds a run under each release, and sets it up for the engine. */
#include "dags/upgrade/runs.h"

static const RunDates NO_DATES = {NO_DATE, NO_DATE, NO_DATE, NO_DATE};

bool dag_may_have_runs(const Dag *dag, RunKind kind, const Release *release) {
    return dag_has_runs(dag, kind, release) || (kind == RUN_SCHEDULED && dag->timing.is_hidden);
}

static DatedRun find(const Dag *dag, RunKind kind, RunName name, const Release *release) {
    DatedRun found;
    bool is_found = dag_find_run(dag, kind, name, release, &found, NULL);
    if (kind == RUN_SCHEDULED && (!is_found || found.dates.data_interval_end == NO_DATE)) {
        found.dates = NO_DATES; /* the moment that was asked for says nothing of the real run */
    }
    return found;
}

static WallRun run_named(const Dag *dag, RunKind kind, RunName name, const Release *release) {
    DatedRun found = find(dag, kind, name, release);
    WallRun run = {release,     kind,     !run_has_logical_date(dag, kind, release),
                   found.dates, NO_DATES, found.doubt};
    if (kind == RUN_MANUAL && dag->dateless_parent && !release->always_has_logical_date) {
        run.is_dateless = true;
        run.dates = (RunDates){NO_DATE, NO_DATE, NO_DATE, name.moment};
    }
    if (kind == RUN_SCHEDULED && run.dates.run_after != NO_DATE && dag->schedule != SCHEDULE_ONCE) {
        run.previous = find(dag, kind, (RunName){BY_START, run.dates.run_after - 1}, release).dates;
    }
    return run;
}

WallRun wall_run_at(const Dag *dag, RunKind kind, const Release *release, Timestamp moment) {
    return run_named(dag, kind, (RunName){NEAR, moment}, release);
}

WallRun wall_run_beside(const Dag *dag, const WallRun *run, const Release *release) {
    Timestamp start = run->dates.run_after;
    if (start == NO_DATE) {
        return (WallRun){release,  run->kind, !run_has_logical_date(dag, run->kind, release),
                         NO_DATES, NO_DATES,  run->doubt};
    }
    /* The releases may count a timedelta from different moments. The run is then named by its
     * date, which is either its start or that of its interval. */
    const RunName names[] = {{NEAR, start}, {BY_DATE, start}, {BY_DATE, run->dates.logical_date}};
    for (size_t i = 0; i < COUNT_OF(names) && names[i].moment != NO_DATE; i++) {
        WallRun other = run_named(dag, run->kind, names[i], release);
        if (other.dates.run_after == start) {
            if (i > 0) {
                other.previous = NO_DATES;
            }
            return other;
        }
    }
    return run_named(dag, run->kind, names[0], release);
}

GArray *telling_moments(const Dag *dag, RunKind kind, const Release *release, Timestamp moment) {
    enum { FARTHEST_ZONE = 14, DAYS = 32, HOURS_PER_DAY = 24 };
    GArray *moments = g_array_new(FALSE, FALSE, sizeof(Timestamp));
    g_autoptr(GDateTime) now = g_date_time_new_from_unix_utc(moment / MICROS_PER_SECOND);
    g_autoptr(GDateTime) new_year =
        now ? g_date_time_new_utc(g_date_time_get_year(now) + 1, 1, 1, 0, 0, 0) : NULL;
    for (int i = 0; new_year && i < DAYS + 2 * FARTHEST_ZONE; i++) {
        int hours = i < DAYS ? i * HOURS_PER_DAY : i - DAYS - FARTHEST_ZONE;
        Timestamp from = g_date_time_to_unix(new_year) * MICROS_PER_SECOND +
                         hours * (MICROS_PER_DAY / HOURS_PER_DAY);
        /* A run's logical date is a time of the schedule, so a run starts then too. */
        Timestamp tick = find(dag, kind, (RunName){BY_DAY, from}, release).dates.logical_date;
        g_array_append_vals(moments, tick == NO_DATE ? &from : &tick, 1);
    }
    return moments;
}

static Facts unknown_facts(const Dag *dag, const Task *task, const WallRun *run) {
    Facts unknown = FACT_RUN_START | FACT_TASK_START;
    if (dag->params.is_open || task->params.is_open) {
        unknown |= FACT_PARAMS;
    }
    if (run->kind == RUN_MANUAL) {
        unknown |= FACT_CONF;
    }
    if (run->dates.run_after == NO_DATE) {
        unknown |= FACT_RUN_AFTER | FACT_RUN_ID;
    }
    if (run->is_dateless) {
        return unknown | FACT_RUN_ID; /* its id may have a random end */
    }
    if (run->dates.logical_date == NO_DATE) {
        unknown |= FACT_LOGICAL_DATE;
    }
    if (run->dates.data_interval_end == NO_DATE) {
        unknown |= FACT_DATA_INTERVAL;
    }
    bool knows_previous = run->is_first || run->previous.run_after != NO_DATE;
    return knows_previous ? unknown : unknown | FACT_PREVIOUS_RUN;
}

static json_t *previous_json(const RunDates *run) {
    return json_pack("{so so so so}", "data_interval_start",
                     timestamp_json(run->data_interval_start), "data_interval_end",
                     timestamp_json(run->data_interval_end), "start_date",
                     timestamp_json(run->run_after), "end_date", timestamp_json(run->run_after));
}

json_t *wall_run_scenario(const Dag *dag, const Task *task, const WallRun *run, Facts *unknown) {
    json_t *scenario = dated_scenario(dag, task, run->kind, run->release, &run->dates);
    json_t *section = json_section(scenario, "run");
    if (run->is_dateless) {
        json_object_set_new(section, "logical_date", json_null());
    }
    if (!run->is_first && run->previous.run_after != NO_DATE) {
        json_object_set_new(section, "previous_success", previous_json(&run->previous));
    }
    *unknown = unknown_facts(dag, task, run);
    return scenario;
}

/* A DAG's zone, and the timetable of a scenario's `dag.schedule`. */
#include "airflow/schedule/of_dag.h"

#include <glib.h>
#include <stdlib.h>

#include "time/pendulum/timezone.h"
#include "value/containers.h"

static bool is_aware(Value date) {
    return object_as(date, &DATETIME_CLASS) && moment_of(date).tz;
}

Value zone_giving_date(Value own, Value by_default, const Release *release) {
    bool own_counts = release->default_start_gives_only_zone ? is_aware(own) : is_given(own);
    return own_counts ? own : by_default;
}

const Tz *zone_of_date(Vm *vm, Value date) {
    return is_aware(date) ? pendulum_tz_for(vm, tz_value(moment_of(date).tz)) : NULL;
}

static Value own_start(const Scenario *scenario) {
    return dict_find(scenario->dag.attributes, TEXT("start_date"));
}

static Value default_start(const Scenario *scenario) {
    return dict_find(dict_find(scenario->dag.attributes, TEXT("default_args")), TEXT("start_date"));
}

Value scenario_dag_zone(Vm *vm, const Scenario *scenario) {
    Value date = zone_giving_date(own_start(scenario), default_start(scenario), scenario->release);
    if (is_aware(date)) {
        return tz_result(zone_of_date(vm, date));
    }
    if (is_given(date) && !value_is_datetime(date, NULL)) {
        return raise_error(vm, &UnsupportedError, "give start_date as a $datetime");
    }
    return default_zone_check(vm) ? tz_value(&PENDULUM_UTC) : FAILED;
}

/* Reads the deployment's setting as Airflow's getboolean does. False if that would fail. */
static bool read_setting(Switch *setting) {
    const char *given = getenv("AIRFLOW__SCHEDULER__CREATE_CRON_DATA_INTERVALS");
    if (!given) {
        return true;
    }
    g_autofree char *word = g_strstrip(g_ascii_strdown(given, -1));
    *setting = text_is_one_of(text_of(word), "true t 1") ? SWITCH_ON : SWITCH_OFF;
    return *setting == SWITCH_ON || text_is_one_of(text_of(word), "false f 0");
}

static bool read_spec(Vm *vm, const Scenario *scenario, TimetableSpec *spec) {
    Value schedule = scenario->dag.schedule;
    if (schedule.kind == VALUE_DICT) {
        spec->kind = TIMETABLE_INTERVAL;
        spec->cron = value_text(dict_find(schedule, TEXT("cron_interval")));
        spec->zone = tz_in(
            pendulum_timezone(vm, value_or(dict_find(schedule, TEXT("timezone")), STR("UTC"))));
        return !vm_failed(vm);
    }
    const Timedelta *delta = timedelta_in(schedule);
    if (delta) {
        spec->delta.seconds = delta->days * SECONDS_PER_DAY + delta->rest / MICROS_PER_SECOND;
    } else {
        spec->cron = value_text(schedule);
        bool has_start = !is_absent(value_or(own_start(scenario), default_start(scenario)));
        spec->zone = has_start ? tz_in(scenario_dag_zone(vm, scenario)) : NULL;
    }
    return !vm_failed(vm) && read_setting(&spec->creates_intervals);
}

bool scheduled_run_dates(Vm *vm, const Scenario *scenario, RunDates *dates) {
    TimetableSpec spec = {.start = NO_DATE, .end = NO_DATE};
    Timetable timetable;
    if (!is_given(scenario->dag.schedule) || !read_spec(vm, scenario, &spec) ||
        !timetable_init(vm, &timetable, &spec, scenario->release)) {
        if (vm_failed(vm)) {
            vm_take_error(vm); /* only a template that reads the dates fails for want of them */
        }
        return false;
    }
    Timestamp start = scenario->run.run_after;
    if (spec.cron.data && !spec.zone) {
        /* In any zone, a trigger timetable dates a run by its start. An interval needs the zone. */
        *dates = (RunDates){start, start, start, start};
        return timetable.spec.kind == TIMETABLE_TRIGGER;
    }
    return timetable_run_starting(&timetable, start, dates);
}

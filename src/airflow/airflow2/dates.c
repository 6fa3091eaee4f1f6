/* `next_ds`, `prev_ds` and their kin. A date that is not known may be the host's stand-in, which is
 * handed on as it is. */
#include "airflow/airflow2/dates.h"

#include "airflow/errors.h"
#include "airflow/objects/run.h"
#include "airflow/objects/scheduler_timetable.h"
#include "airflow/stated.h"

#define DASHED "%Y-%m-%d"
#define UNDASHED "%Y%m%d"

bool run_is_external(const RunSpec *run) {
    return text_is(run->type, "manual");
}

Value refuse_dateless_run(Vm *vm, const Instance *owner) {
    return raise_error(vm, &UnsupportedError, "on Airflow %s, every run has a logical date",
                       release_of(owner)->version);
}

bool previous_interval_check(Vm *vm, const Scenario *scenario) {
    const PreviousRun *previous = &scenario->run.previous_success;
    if (scenario->unknown & FACT_PREVIOUS_RUN ||
        (previous->data_interval_start == NO_DATE) == (previous->data_interval_end == NO_DATE)) {
        return true;
    }
    return vm_fail(vm, &InconsistentDataInterval,
                   "the previous run has one end of a data interval, and not the other");
}

static Value logical_date(Vm *vm, Instance *keys) {
    return instance_member(vm, keys, TEXT("logical_date"));
}

static Value day_of(Vm *vm, Value date, const char *layout) {
    return value_is_datetime(date, NULL) ? time_strftime(vm, date, text_of(layout)) : date;
}

static Value days_later(Vm *vm, Instance *keys, int days) {
    return value_binary(vm, OP_ADD, logical_date(vm, keys),
                        timedelta_of(vm, int_value(days), ABSENT));
}

Value yesterday_ds(Vm *vm, Instance *keys) {
    return day_of(vm, days_later(vm, keys, -1), DASHED);
}

Value yesterday_ds_nodash(Vm *vm, Instance *keys) {
    return day_of(vm, days_later(vm, keys, -1), UNDASHED);
}

Value tomorrow_ds(Vm *vm, Instance *keys) {
    return day_of(vm, days_later(vm, keys, 1), DASHED);
}

Value tomorrow_ds_nodash(Vm *vm, Instance *keys) {
    return day_of(vm, days_later(vm, keys, 1), UNDASHED);
}

Value next_ds(Vm *vm, Instance *keys) {
    return day_of(vm, next_execution_date(vm, keys), DASHED);
}

Value next_ds_nodash(Vm *vm, Instance *keys) {
    return day_of(vm, next_execution_date(vm, keys), UNDASHED);
}

Value prev_ds(Vm *vm, Instance *keys) {
    return day_of(vm, prev_execution_date(vm, keys), DASHED);
}

Value prev_ds_nodash(Vm *vm, Instance *keys) {
    return day_of(vm, prev_execution_date(vm, keys), UNDASHED);
}

/* Absent if the DAG's schedule is known; otherwise what a template gets for reading `name`. */
static Value unknown_schedule(Vm *vm, const Instance *owner, const char *name) {
    const Scenario *scenario = scenario_of(owner);
    if (is_given(scenario->dag.schedule) ||
        !is_absent(stated_find(scenario, TEXT("dag.schedule")))) {
        return ABSENT;
    }
    if (is_task_file(scenario)) {
        return refuse_unstated(vm, name, "dag.schedule");
    }
    return context_unknown(vm, owner->context, FACT_DAG_ATTRIBUTES, NULL, text_of(name));
}

typedef enum { TICK_BEFORE, TICK_AT_OR_BEFORE, TICK_AFTER } Tick;

static bool find_tick(const Timetable *timetable, Timestamp from, Tick which, Timestamp *tick) {
    if (!timetable->spec.cron.data) { /* a timedelta counts from wherever it is asked */
        int direction = (int)which - TICK_AT_OR_BEFORE;
        *tick = from + direction * timetable->spec.delta.seconds * MICROS_PER_SECOND;
        return true;
    }
    RunDates run = {0};
    bool is_found = which == TICK_AFTER
                        ? timetable_first_run(timetable, from + 1, &run)
                        : timetable_last_run(timetable, from - (which == TICK_BEFORE), &run);
    *tick = which == TICK_AFTER ? run.logical_date : run.run_after;
    return is_found;
}

/* The time of the schedule that is nearest to `date` in one direction, for the member `name`. It is
 * None where the schedule has no times. */
static Value tick_near(Vm *vm, const Instance *owner, const char *name, Value date, Tick which) {
    Value unknown = is_failed(date) ? FAILED : unknown_schedule(vm, owner, name);
    if (!is_absent(unknown)) {
        return unknown;
    }
    Timestamp from = 0;
    if (!schedule_argument(vm, date, &from)) {
        return FAILED;
    }
    const Scenario *scenario = scenario_of(owner);
    if (!schedule_is_periodic(scenario)) {
        bool reads_clock = which != TICK_BEFORE && scenario->dag.schedule.kind == VALUE_STR &&
                           text_is(value_text(scenario->dag.schedule), "@continuous");
        return reads_clock ? raise_error(vm, &UnsupportedError, "%s of a continuous DAG", name)
                           : NONE;
    }
    Timetable timetable;
    Timestamp tick = 0;
    if (!schedule_read(vm, owner, &timetable)) {
        return FAILED;
    }
    return find_tick(&timetable, from, which, &tick) ? instant_value(vm, tick, AS_PENDULUM)
                                                     : refuse_missing_run(vm);
}

Value dag_following_schedule(Vm *vm, Value dag, const Value *args) {
    return tick_near(vm, as_instance(dag), "dag.following_schedule", args[0], TICK_AFTER);
}

Value dag_previous_schedule(Vm *vm, Value dag, const Value *args) {
    return tick_near(vm, as_instance(dag), "dag.previous_schedule", args[0], TICK_BEFORE);
}

Value next_execution_date(Vm *vm, Instance *keys) {
    if (run_is_external(&scenario_of(keys)->run)) {
        return logical_date(vm, keys);
    }
    Value end = instance_member(vm, keys, TEXT("data_interval_end"));
    return value_is_datetime(end, NULL)
               ? tick_near(vm, keys, "next_execution_date", end, TICK_AT_OR_BEFORE)
               : end;
}

Value prev_execution_date(Vm *vm, Instance *keys) {
    Value date = logical_date(vm, keys);
    return run_is_external(&scenario_of(keys)->run)
               ? date
               : tick_near(vm, keys, "prev_execution_date", date, TICK_BEFORE);
}

Value prev_execution_date_success(Vm *vm, Instance *keys) {
    const RunSpec *run = &scenario_of(keys)->run;
    if (!run_has_previous(run)) {
        return NONE;
    }
    /* A scenario's previous run is a scheduled one, which its interval dates. */
    Timestamp start = run->previous_success.data_interval_start;
    bool is_dated = start != NO_DATE && start < run->logical_date;
    return is_dated ? instant_value(vm, start, AS_PENDULUM) : days_later(vm, keys, -1);
}

/* A run that has no interval gets the one that starts at its logical date. */
Value inferred_interval_start(Vm *vm, Instance *keys) {
    Timestamp start = scenario_of(keys)->run.data_interval_start;
    return start == NO_DATE ? logical_date(vm, keys) : instant_value(vm, start, AS_PENDULUM);
}

Value inferred_interval_end(Vm *vm, Instance *keys) {
    Timestamp end = scenario_of(keys)->run.data_interval_end;
    if (end != NO_DATE) {
        return instant_value(vm, end, AS_PENDULUM);
    }
    Value date = logical_date(vm, keys);
    Value next = tick_near(vm, keys, "data_interval_end", date, TICK_AFTER);
    return is_none(next) ? date : next;
}

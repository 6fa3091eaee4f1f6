/* Sample runs by a DAG's real schedule, and evaluating a template again for one rule. */
#include "dags/lint/replay.h"

#include <assert.h>

/* Midnight on 20 January 2026, in UTC. */
#define PREVIOUS_END (INT64_C(1768867200) * MICROS_PER_SECOND)

json_t *sample_schedule(const Dag *dag, const Release *release) {
    const Timing *timing = &dag->timing;
    json_t *schedule = dag_schedule_json(dag, release);
    bool has_intervals = timing->is_known && timing->spec.kind != TIMETABLE_TRIGGER;
    /* A schedule gives `next_ds` and its kin values. One that no scenario can describe is taken to
     * be daily, as the default dates are. */
    if (!schedule && has_intervals && !dag->runs_on_assets) {
        return json_pack("{sI}", "seconds", (json_int_t)SECONDS_PER_DAY);
    }
    return schedule;
}

void run_take_dates(RunSpec *run, const RunDates *dates) {
    if (dates->logical_date != NO_DATE) {
        run->logical_date = dates->logical_date;
    }
    if (dates->data_interval_end != NO_DATE) {
        run->data_interval_start = dates->data_interval_start;
        run->data_interval_end = run->run_after = dates->data_interval_end;
    }
    if (dates->run_after != NO_DATE) {
        run->run_after = dates->run_after;
    }
}

static RunSpec find_sample_run(const Check *check, RunKind kind) {
    const Dag *dag = check->dag;
    const Release *release = check->vocabulary->release;
    RunSpec run = default_run(dag, kind, release);
    if (dag->timing.is_known || dag->schedule == SCHEDULE_ONCE) {
        DatedRun found;
        dag_find_run(dag, kind, (RunName){NEAR, SAMPLE_MOMENT}, release, &found, NULL);
        if (found.dates.data_interval_end != NO_DATE) {
            run_take_dates(&run, &found.dates);
        }
    }
    /* A previous run gives the prev_*_success keys values, whose members can then be checked. */
    run.previous_success =
        (PreviousRun){PREVIOUS_END - MICROS_PER_DAY, PREVIOUS_END, PREVIOUS_END, PREVIOUS_END};
    return run;
}

TaskRun sample_task_run(Check *check, RunKind kind) {
    SampleRuns *samples = &check->sample_runs;
    assert(kind < COUNT_OF(samples->by_kind));
    if (!samples->is_found[kind]) {
        samples->by_kind[kind] = find_sample_run(check, kind);
        samples->is_found[kind] = true;
    }
    return (TaskRun){check->task, samples->by_kind[kind], samples->schedule};
}

RunKind usual_run(const Check *check) {
    RunKind run = RUN_SCHEDULED;
    while (!dag_has_runs(check->dag, run, check->vocabulary->release)) {
        run++;
    }
    return run;
}

void suspect(Check *check) {
    ((Suspect *)check_state(check))->string = check->string;
}

bool is_suspect(Check *check) {
    return check->task && check_is_on(check) &&
           ((Suspect *)check_state(check))->string == check->string;
}

Value replay(Check *check, TaskRun run, Facts unknown, Observer *observer) {
    Vm *vm = check->vm;
    if (check->dag->params.is_open || check->task->params.is_open) {
        unknown |= FACT_PARAMS;
    }
    check->symbolic = (SymbolicContext){check->dag, check->vocabulary->release,
                                        check->options->declared.names, unknown};
    if (!observer->review) {
        observer->review = keep_value;
    }
    if (!observer->report) {
        observer->report = ignore_fault;
    }
    const Template *template = NULL;
    if (symbolic_context_of_run(vm, &check->symbolic, &run)) {
        template = symbolic_compile(vm, &check->symbolic, check->task, check->string);
    }
    Value result =
        template ? walk_template(vm, &check->symbolic.environment, template, observer) : FAILED;
    vm_take_error(vm); /* the evaluation that all rules saw has reported it */
    return is_failed(result) ? ABSENT : result;
}

/* ts-has-microseconds: a time that is parsed by a format which fits whole seconds alone. */
#include "dags/lint/replay.h"
#include "dags/run_dates.h"

#define PARSERS "ds_format ds_format_locale strptime"

/* 12:00:07.250301 on 21 January 2026, in UTC. */
#define TRIGGER_MOMENT (INT64_C(1768996807) * MICROS_PER_SECOND + 250301)

enum { MOST_CALLS = 16 };

/* The calls in the latest string that did parse their text, when it had whole seconds. */
typedef struct {
    const DagString *string;
    size_t offsets[MOST_CALLS];
    size_t count;
} Parses;

typedef struct {
    Observer observer;
    Check *check;
    const Parses *parses;
} Watcher;

static bool has_call_at(const Parses *parses, size_t offset) {
    for (size_t i = 0; i < parses->count; i++) {
        if (parses->offsets[i] == offset) {
            return true;
        }
    }
    return false;
}

static void on_node(Check *check, const Step *step, Value value) {
    if (!node_calls(step->node, PARSERS) || value_is_opaque(value)) {
        return;
    }
    Parses *parses = check_state(check);
    if (parses->string != check->string) {
        *parses = (Parses){check->string};
    }
    if (parses->count < MOST_CALLS && !has_call_at(parses, step->node->start)) {
        parses->offsets[parses->count++] = step->node->start;
    }
}

static void on_fault(Vm *vm, Observer *observer, const Fault *fault) {
    const Watcher *watcher = (Watcher *)observer;
    if (!fault->error || fault->error->type != &ValueError ||
        !has_call_at(watcher->parses, fault->span.offset)) {
        return;
    }
    check_report(watcher->check,
                 (Finding){
                     .range = span_range(watcher->check, fault->span),
                     .message =
                         "on a run that is triggered by hand or by another DAG, the time can "
                         "have microseconds, and then this format does not match it",
                     .fix = "format the date itself rather than parsing its text, as in "
                            "`logical_date.strftime(FORMAT)`",
                 });
}

static void on_string(Check *check, const DagString *string) {
    const Parses *parses = check->task ? check_state(check) : NULL;
    if (!parses || parses->string != string || !check_is_on(check)) {
        return;
    }
    DatedRun run;
    dag_find_run(check->dag, RUN_MANUAL, (RunName){NEAR, TRIGGER_MOMENT},
                 check->vocabulary->release, &run, NULL);
    TaskRun triggered = sample_task_run(check, RUN_MANUAL);
    run_take_dates(&triggered.run, &run.dates);
    Watcher watcher = {{.report = on_fault}, check, parses};
    replay(check, triggered, FACT_CONF, &watcher.observer);
}

const Rule TS_HAS_MICROSECONDS_RULE = {
    .name = "ts-has-microseconds",
    .effect = EFFECT_FAILS,
    .explanation =
        "A scheduled run's date has whole seconds, so `ts` is `2026-01-21T06:00:00+00:00`. A run "
        "that is triggered with the present time has microseconds too. A format without "
        "microseconds therefore works on every scheduled run, and fails when someone runs the DAG "
        "by hand.",
    .wrong =
        "with DAG('orders', schedule='@hourly'):\n"
        "    BashOperator(\n"
        "        task_id='load',\n"
        "        bash_command=\"load {{ macros.ds_format(ts, '%Y-%m-%dT%H:%M:%S%z', '%H') }}\")\n",
    .repaired = "with DAG('orders', schedule='@hourly'):\n"
                "    BashOperator(task_id='load',\n"
                "                 bash_command=\"load {{ logical_date.strftime('%H') }}\")\n",
    .state_size = sizeof(Parses),
    .on_node = on_node,
    .on_string = on_string,
};

/* The sample runs under which templates are evaluated, and a way for a rule to evaluate one again
 * under a run of its own choosing: the first of its DAG, say. No other rule sees such a replay. */
#ifndef AIRPACT_DAGS_LINT_REPLAY_H
#define AIRPACT_DAGS_LINT_REPLAY_H

#include "dags/lint/check.h"

/* Noon on 21 January 2026, in UTC. */
#define SAMPLE_MOMENT (INT64_C(1768996800) * MICROS_PER_SECOND)

/* New JSON: the DAG's schedule as a scenario has it, or NULL. The driver keeps it in
 * `check->sample_runs` while it checks the DAG. */
json_t *sample_schedule(const Dag *dag, const Release *release);

/* The present task in a sample run of that kind, which follows a successful one. Its dates are as
 * the DAG's real schedule gives them. */
TaskRun sample_task_run(Check *check, RunKind kind);

/* Gives `run` those of the dates that are known. */
void run_take_dates(RunSpec *run, const RunDates *dates);

/* The kind of run that the DAG usually has. */
RunKind usual_run(const Check *check);

/* A replay is costly, so a rule whose `state_size` is that of a Suspect makes one only of a string
 * that its on_node has called `suspect` for. */
typedef struct {
    const DagString *string;
} Suspect;

void suspect(Check *check);

/* In on_string: whether the rule is on, and suspects the present string. */
bool is_suspect(Check *check);

/* Evaluates the present string in `run`, for `observer` alone, whose callbacks may be NULL. It
 * resets the Vm, so it is for on_string. The result is absent if there was none. */
Value replay(Check *check, TaskRun run, Facts unknown, Observer *observer);

#endif

/* Plans the runs of a template: each kind that the DAG has; the same after a success, if the
 * template looks back; and the same with the template's own defaults, if it has any.
 *
 * A made-up value is never what a task fails for: of several, the one that fares best is used, and
 * a template that renders with none is left out. */
#include "dags/cases/runs.h"

#include <assert.h>

#include "dags/cases/answers.h"
#include "judge/outcome.h"

/* A word, a number, a date, and a text that can be cut and split. Bash reads each as one word. */
static const char *const SAMPLES[] = {"sample", "1", "2026-01-20",
                                      "made-up/sample_value,2026.01:20/a-b_c,d.e:f@g=h"};

typedef struct {
    Vm *vm;
    const Dag *dag;
    const Task *task;
    const DagString *string;
    TaskPath path;
    const Release *release;
    Runs runs;
    bool renders; /* in some run */
    char *error;  /* the first with which it fails whatever is made up */
} Planner;

static Sampled sample(const Planner *planner, const Sampling *sampling) {
    return sample_string(planner->vm, planner->dag, planner->task, planner->string, sampling);
}

/* Takes from `owner`, a part of `scenario`, each sample that the template can do without. */
static void drop_optional(const Planner *planner, const json_t *scenario, json_t *owner) {
    g_autoptr(json_t) samples = json_copy(owner);
    const char *key;
    json_t *value;
    json_object_foreach(samples, key, value) {
        json_object_del(owner, key);
        if (scenario_fit(scenario, planner->path, planner->release, NULL) == FIT_FAILS) {
            json_object_set(owner, key, value);
        }
    }
}

static Sampled sample_task_run(const Planner *planner, const Sampling *sampling) {
    Sampled sampled = sample(planner, sampling);
    json_t *scenario = sampled.scenario;
    /* Under a lenient policy a template renders without the keys that it needs, too. */
    if (sampling->uses_defaults && !planner->dag->is_lenient) {
        drop_optional(planner, scenario, json_object_get(scenario, "variables"));
        drop_optional(planner, scenario, json_object_get(json_object_get(scenario, "run"), "conf"));
    }
    return sampled;
}

/* The scenario with the one of SAMPLES that fares best. Sets `*fit` unless there is an obstacle. */
static Sampled best_sampled(const Planner *planner, Sampling sampling, Fit *fit) {
    Sampled best = {NULL};
    for (size_t i = 0; i < COUNT_OF(SAMPLES) && (i == 0 || *fit != FIT_SAME); i++) {
        sampling.text = SAMPLES[i];
        Sampled next = sample_task_run(planner, &sampling);
        /* If another sample changes nothing, the template reads no made-up value. */
        if (!next.scenario || json_equal(next.scenario, best.scenario)) {
            sampled_clear(&best);
            return next;
        }
        Fit next_fit = scenario_fit(next.scenario, planner->path, planner->release, NULL);
        if (i == 0 || next_fit > *fit) {
            sampled_clear(&best);
            best = next;
            *fit = next_fit;
        } else {
            sampled_clear(&next);
        }
    }
    return best;
}

/* Notes what is left unproved. The first reason stands. It takes `reason`, which may be NULL. */
static void note_gap(Planner *planner, char *reason) {
    if (planner->runs.gap) {
        g_free(reason);
    } else {
        planner->runs.gap = reason;
    }
}

static void keep_run(Planner *planner, const Sampling *sampling, json_t *scenario) {
    assert(scenario);
    TrialRun run = {
        .title = g_strconcat(RUN_KIND_NAMES[sampling->kind],
                             sampling->follows_success ? ", after a success" : "",
                             sampling->uses_defaults ? ", with defaults" : "", NULL),
        .scenario = json_incref(scenario),
        .is_dateless = !run_has_logical_date(planner->dag, sampling->kind, sampling->release),
    };
    g_array_append_val(planner->runs.items, run);
}

/* Adds the run in which the template's own defaults apply, unless that is the run `without` them.
 */
static void add_run_with_defaults(Planner *planner, Sampling sampling, const json_t *without) {
    sampling.uses_defaults = true;
    Fit fit = FIT_FAILS;
    g_auto(Sampled) sampled = best_sampled(planner, sampling, &fit);
    if (fit != FIT_FAILS && !json_equal(sampled.scenario, without)) {
        planner->renders = true;
        keep_run(planner, &sampling, sampled.scenario);
    }
}

/* Whether the template, or a file that it includes, may read the previous run. */
static bool looks_back(const json_t *scenario) {
    return scenario_mentions(scenario, "prev_") || scenario_mentions(scenario, "previous_");
}

/* Adds one kind of run with its variations, or notes why it cannot be tried. */
static void add_run(Planner *planner, Sampling sampling) {
    Fit fit = FIT_FAILS;
    g_auto(Sampled) sampled = best_sampled(planner, sampling, &fit);
    if (!sampled.scenario) {
        note_gap(planner, g_strdup(sampled.obstacle));
        return;
    }
    if (fit == FIT_DIFFERS && sampled.reads_empty && planner->path == PATH_BASH) {
        note_gap(planner, g_strdup("its arguments depend on tasks or assets that are not made up"));
        return;
    }
    g_autofree char *error = NULL;
    if (fit == FIT_FAILS) {
        scenario_fit(sampled.scenario, planner->path, planner->release, &error);
    }
    if (error && !sampled.always_fails) {
        note_gap(planner, g_strdup_printf("it does not render with made-up values (%s)", error));
    } else {
        keep_run(planner, &sampling, sampled.scenario);
        note_gap(planner, g_strdup(sampled.caveat));
        planner->renders |= !error;
        if (!planner->error) {
            planner->error = g_steal_pointer(&error);
        }
    }
    add_run_with_defaults(planner, sampling, sampled.scenario);
    if (!sampling.follows_success && looks_back(sampled.scenario)) {
        sampling.follows_success = true;
        add_run(planner, sampling);
    }
}

Runs runs_to_try(Vm *vm, const Dag *dag, const Task *task, const DagString *string,
                 const Release *release) {
    Planner planner = {.vm = vm,
                       .dag = dag,
                       .task = task,
                       .string = string,
                       .release = release,
                       .path = dag_string_path(task, string),
                       .runs.items = g_array_new(FALSE, FALSE, sizeof(TrialRun))};
    for (RunKind kind = RUN_SCHEDULED; kind <= RUN_MANUAL; kind++) {
        if (dag_has_runs(dag, kind, release)) {
            add_run(&planner, (Sampling){kind, release});
        }
    }
    if (planner.error && !planner.renders) {
        note_gap(&planner,
                 g_strdup_printf("it fails on Airflow too, so only its error was compared (%s)",
                                 planner.error));
    }
    g_free(planner.error);
    return planner.runs;
}

void runs_clear(Runs *runs) {
    for (size_t i = 0; i < runs->items->len; i++) {
        TrialRun *run = &g_array_index(runs->items, TrialRun, i);
        g_free(run->title);
        json_decref(run->scenario);
    }
    g_array_unref(runs->items);
    g_free(runs->gap);
}

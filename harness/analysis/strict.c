/* Runs each scenario under the strict policy, and those that then fail or differ under the lenient
 * one too. What executes as on Airflow under the strict policy is not asked twice. */
#include "analysis/strict.h"

#include "corpus/case.h"
#include "judge/outcome.h"
#include "judge/runner.h"

/* Tells an adapter whose runtime ignores dag.undefined to switch Jinja2's default instead. */
static const char POLICY_VARIABLE[] = "AIRPACT_UNDEFINED";

/* A template whose outcome under the strict policy is known. */
typedef struct {
    const char *template;
    bool must_render;
} Canary;

/* A target that fails everything must not look strict. */
static const Canary CANARIES[] = {{"echo {{ 1 }}", true},
                                  {"echo {{ airpact_no_such_name }}", false}};

static const Canary *const UNKNOWN_NAME = &CANARIES[1];

typedef struct {
    const Canary *canary;
    const Target *target;
    bool behaved;
    const char *error_type; /* interned */
} CanaryCheck;

static void check_canary(size_t index, const Reply *reply, void *data) {
    CanaryCheck *check = data;
    const Observation *observation = reply->observation;
    check->error_type = g_intern_string(observation->error.type);
    if (check->canary->must_render) {
        check->behaved = observation->executed;
    } else if (observation->executed) {
        check->behaved = false; /* whatever error it reports, the task went on */
    } else if (check->target->deviations & DEVIATION_OWN_ERROR_NAMES) {
        check->behaved = *observation->error.type != '\0';
    } else {
        check->behaved = g_str_equal(observation->error.type, "UndefinedError");
    }
}

/* A NULL `policy` leaves it to the target. */
static bool ask_canary(Pool *pool, TaskPath path, const char *policy, CanaryCheck *check,
                       GError **error) {
    g_autoptr(json_t) scenario =
        json_pack("{ss ss s{ss} s{ss*}}", "id", "canary", "path", case_path_name(path), "fields",
                  template_field(path), check->canary->template, "dag", "undefined", policy);
    g_autofree char *json = json_to_string(scenario);
    return pool_ask(pool, &(Request){"canary", text_of(json)}, 1, check_canary, check, error);
}

static bool prove_path(const Target *target, Pool *pool, TaskPath path, GError **error) {
    for (size_t i = 0; i < COUNT_OF(CANARIES); i++) {
        CanaryCheck check = {&CANARIES[i], target};
        if (!ask_canary(pool, path, "strict", &check, error)) {
            return false;
        }
        if (!check.behaved) {
            return set_error(
                error,
                "strict mode cannot be measured: on the %s path, with \"dag\": "
                "{\"undefined\": \"strict\"}, `%s` must %s, and does not. Mend that, or "
                "choose other paths with --path",
                case_path_name(path), CANARIES[i].template,
                CANARIES[i].must_render ? "render" : "fail with UndefinedError");
        }
    }
    return true;
}

static bool is_refused(const Target *target, const CaseScenario *scenario) {
    g_autoptr(json_t) json = case_scenario_parse(scenario);
    g_auto(Observation) refusal = declared_refusal(target->refusals, json);
    return refusal.json != NULL;
}

static bool uses_path(const Target *target, const GPtrArray *scenarios, TaskPath path) {
    for (size_t i = 0; i < scenarios->len; i++) {
        const CaseScenario *scenario = scenarios->pdata[i];
        if (scenario->path == path && !is_refused(target, scenario)) {
            return true;
        }
    }
    return false;
}

/* Checks that the target really is strict, on each path that `scenarios` use. */
static bool prove_strictness(const Target *target, Pool *pool, const GPtrArray *scenarios,
                             GError **error) {
    for (TaskPath path = 0; path < PATH_COUNT; path++) {
        if (uses_path(target, scenarios, path) && !prove_path(target, pool, path, error)) {
            return false;
        }
    }
    return true;
}

/* Finds those of the paths of `scenarios` on which the target is strict without being asked, and
 * those on which it stays so when it is asked to be lenient. */
static bool find_strict_paths(const Target *target, Pool *pool, const GPtrArray *scenarios,
                              StrictSetup *setup, GError **error) {
    for (TaskPath path = 0; path < PATH_COUNT; path++) {
        CanaryCheck check = {UNKNOWN_NAME, target};
        if (uses_path(target, scenarios, path) && !ask_canary(pool, path, NULL, &check, error)) {
            return false;
        }
        setup->is_strict_today[path] = check.behaved;
        if (!check.behaved) {
            continue;
        }
        check = (CanaryCheck){UNKNOWN_NAME, target};
        if (!ask_canary(pool, path, "lenient", &check, error)) {
            return false;
        }
        setup->always_strict_error[path] = check.behaved ? check.error_type : NULL;
    }
    return true;
}

/* The scenarios that the runtime's default policy bears on. A case that sets its own policy, or has
 * no engine, is left out. A user's template is kept all the same, since the target may refuse it.
 */
static GPtrArray *affected_by_policy(const GPtrArray *scenarios) {
    GPtrArray *affected = g_ptr_array_new();
    for (size_t i = 0; i < scenarios->len; i++) {
        const CaseScenario *scenario = scenarios->pdata[i];
        const Case *item = scenario->owner;
        if (scenario->answers ||
            (item->undefined == UNDEFINED_BY_PROFILE && !item->without_jinja2)) {
            g_ptr_array_add(affected, scenarios->pdata[i]);
        }
    }
    return affected;
}

/* Those of `scenarios` that did not execute in `run`, or differ from Airflow there. */
static GPtrArray *failed_in(const Run *run, const GPtrArray *scenarios) {
    g_autoptr(GHashTable) ids = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < run->results->len; i++) {
        const Result *result = run_result(run, i);
        if (!result->target.executed || verdict_fails(result->verdict)) {
            g_hash_table_add(ids, (char *)result->id);
        }
    }
    GPtrArray *failed = g_ptr_array_new();
    for (size_t i = 0; i < scenarios->len; i++) {
        if (g_hash_table_contains(ids, ((const CaseScenario *)scenarios->pdata[i])->id)) {
            g_ptr_array_add(failed, scenarios->pdata[i]);
        }
    }
    return failed;
}

static Run *run_strict(Target *target, const GPtrArray *scenarios, RunSettings settings,
                       GError **error) {
    target_setenv(target, POLICY_VARIABLE, "strict");
    g_autoptr(Pool) pool = pool_start(target, settings.jobs, error);
    settings.policy = "strict";
    settings.pool = pool;
    Run *run = NULL;
    if (pool && prove_strictness(target, pool, scenarios, error)) {
        run = run_scenarios(target, scenarios, settings, error);
    }
    target_setenv(target, POLICY_VARIABLE, NULL);
    return run;
}

StrictReport *strict_readiness(Target *target, const GPtrArray *scenarios, const char *airflow,
                               unsigned jobs, GError **error) {
    g_autoptr(GPtrArray) affected = affected_by_policy(scenarios);
    if (affected->len == 0) {
        set_error(error, "no case is selected that leaves the undefined policy to the runtime");
        return NULL;
    }
    g_autoptr(Recordings) recordings = recordings_open(airflow, error);
    if (!recordings) {
        return NULL;
    }
    RunSettings settings = {airflow, jobs, .recordings = recordings};
    g_autoptr(Run) strict = run_strict(target, affected, settings, error);
    if (!strict || !run_check_judges_any(strict, error)) {
        return NULL;
    }
    /* Only the cases made from users' DAGs bring their own answers. */
    StrictSetup setup = {.by_task = ((const CaseScenario *)affected->pdata[0])->answers != NULL};
    g_autoptr(Pool) pool = pool_start(target, jobs, error);
    if (!pool || !find_strict_paths(target, pool, affected, &setup, error)) {
        return NULL;
    }
    g_autoptr(GPtrArray) failed = failed_in(strict, affected);
    settings.policy = "lenient";
    settings.pool = pool;
    g_autoptr(Run) lenient = run_scenarios(target, failed, settings, error);
    return lenient ? strict_report_new(strict, lenient, setup, error) : NULL;
}

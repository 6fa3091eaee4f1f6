/* Runs each scenario under the strict policy, and those that then fail under the lenient one too.
 * What renders under strict renders the same under lenient, so it is not asked twice. */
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

typedef struct {
    const Canary *canary;
    bool behaved;
} CanaryCheck;

static void check_canary(size_t index, const Reply *reply, void *data) {
    CanaryCheck *check = data;
    if (check->canary->must_render) {
        check->behaved = reply->observation->executed;
    } else {
        check->behaved = g_str_equal(reply->observation->error.type, "UndefinedError");
    }
}

static bool prove_path(Pool *pool, TaskPath path, GError **error) {
    for (size_t i = 0; i < COUNT_OF(CANARIES); i++) {
        g_autoptr(json_t) scenario =
            json_pack("{ss ss s{ss} s{ss}}", "id", "canary", "path", case_path_name(path), "fields",
                      template_field(path), CANARIES[i].template, "dag", "undefined", "strict");
        g_autofree char *json = json_to_string(scenario);
        CanaryCheck check = {&CANARIES[i]};
        if (!pool_ask(pool, &(Request){"canary", text_of(json)}, 1, check_canary, &check, error)) {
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

/* Checks that the target really is strict, on each path that `scenarios` use. */
static bool prove_strictness(Pool *pool, const GPtrArray *scenarios, GError **error) {
    bool proved[PATH_COUNT] = {false};
    for (size_t i = 0; i < scenarios->len; i++) {
        TaskPath path = ((const CaseScenario *)scenarios->pdata[i])->path;
        if (!proved[path] && !prove_path(pool, path, error)) {
            return false;
        }
        proved[path] = true;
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

/* Those of `scenarios` that did not execute in `run`. */
static GPtrArray *failed_in(const Run *run, const GPtrArray *scenarios) {
    g_autoptr(GHashTable) ids = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < run->results->len; i++) {
        if (!run_result(run, i)->target.executed) {
            g_hash_table_add(ids, (char *)run_result(run, i)->id);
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
    if (pool && prove_strictness(pool, scenarios, error)) {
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
    if (!strict) {
        return NULL;
    }
    g_autoptr(GPtrArray) failed = failed_in(strict, affected);
    settings.policy = "lenient";
    g_autoptr(Run) lenient = run_scenarios(target, failed, settings, error);
    if (!lenient) {
        return NULL;
    }
    /* Only the cases made from users' DAGs bring their own answers. */
    bool by_task = ((const CaseScenario *)affected->pdata[0])->answers != NULL;
    return strict_report_new(strict, lenient, by_task, error);
}

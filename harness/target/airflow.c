/* Installing and starting real Airflow. A pool that leaves here has greeted with its release. */
#include "target/airflow.h"

#include <assert.h>
#include <string.h>

#include "support/json.h"
#include "support/paths.h"

/* Airflow's answer is the reference, so a slow one is worth waiting for. */
enum { SCENARIO_SECONDS = 60 };

void target_use_airflow(Target *target, const char *python) {
    target_use_adapter(target, python, "airflow");
    target_setenv(target, "PYTHONHASHSEED", "1"); /* so that a set prints alike on every run */
    target->is_stock_airflow = true;
}

const char *airflow_release(const Pool *pool) {
    return pool_greeting(pool)->versions.airflow;
}

/* Finds the interpreter for `version` in the cache, installing it from its lock file if need be. */
static char *install(const char *version, GError **error) {
    g_autofree char *installer = bundled_path("harness/target/installer/install-airflow");
    const char *command[] = {installer, version, NULL};
    g_autofree char *python = NULL;
    int status;
    if (!g_spawn_sync(NULL, (char **)command, NULL, G_SPAWN_DEFAULT, NULL, NULL, &python, NULL,
                      &status, error)) {
        return NULL;
    }
    if (!g_spawn_check_wait_status(status, NULL)) {
        set_error(error,
                  "cannot install Airflow %s; mend the cause above, or name an interpreter "
                  "that has it",
                  version);
        return NULL;
    }
    return g_strchomp(g_steal_pointer(&python));
}

/* Whether `release` belongs to `version`, as 3.1.8 does to 3.1, and 3.10.0 does not. */
static bool is_release_of(const char *release, const char *version) {
    return g_str_has_prefix(release, version) && release[strlen(version)] == '.';
}

static bool check_release(const char *python, const char *release, AirflowOptions options,
                          GError **error) {
    if (!release) {
        return set_error(error, "%s gave no Airflow version in its greeting", python);
    }
    if (!options.any_release && !is_release_of(release, options.version)) {
        return set_error(error, "%s has Airflow %s, not %s; say which you mean with --airflow",
                         python, release, options.version);
    }
    return true;
}

Pool *airflow_start(AirflowOptions options, GError **error) {
    assert(options.version);
    g_autofree char *python =
        options.python ? g_strdup(options.python) : install(options.version, error);
    if (!python) {
        return NULL;
    }
    Target *target = target_new("airflow");
    target_use_airflow(target, python);
    target->timeout = SCENARIO_SECONDS;
    if (options.other_hash_seed) {
        target_setenv(target, "PYTHONHASHSEED", "2");
    }
    g_autoptr(Pool) pool = pool_start_owning(target, options.jobs, error);
    if (!pool || !check_release(target->command->pdata[0], airflow_release(pool), options, error)) {
        return NULL;
    }
    return g_steal_pointer(&pool);
}

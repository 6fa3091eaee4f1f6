/* Making targets: the environment that they get, and the built-in ones. */
#include "target/target.h"

#include <string.h>

#include "airflow/release.h"
#include "base/text.h"
#include "support/paths.h"

enum { SCENARIO_SECONDS = 10, START_SECONDS = 10, ADAPTER_START_SECONDS = 300 };

const char *const DEVIATION_NAMES[] = {"lenient-undefined", "null-logical-date", "shell-quoting",
                                       "own-error-names", NULL};

/* A case is code on a Python target, so only what a program needs in order to start gets through.
 */
static const char *const INHERITED[] = {"PATH", "LD_LIBRARY_PATH"};

Target *target_new(const char *name) {
    Target *target = g_new0(Target, 1);
    target->name = g_strdup(name);
    target->command = g_ptr_array_new_with_free_func(g_free);
    target->secrets = g_ptr_array_new_with_free_func(g_free);
    target->timeout = SCENARIO_SECONDS;
    target->start_timeout = START_SECONDS;
    target_setenv(target, "LANG", "C.UTF-8");
    target_setenv(target, "TZ", "UTC");
    for (size_t i = 0; i < COUNT_OF(INHERITED); i++) {
        target_setenv(target, INHERITED[i], g_getenv(INHERITED[i]));
    }
    return target;
}

void target_free(Target *target) {
    g_free(target->name);
    g_ptr_array_unref(target->command);
    g_strfreev(target->environment);
    g_ptr_array_unref(target->secrets);
    g_clear_pointer(&target->refusals, refusals_free);
    g_free(target->known_gaps);
    g_strfreev(target->families);
    g_strfreev(target->paths);
    g_free(target);
}

void target_add_argument(Target *target, const char *argument) {
    g_ptr_array_add(target->command, g_strdup(argument));
}

void target_setenv(Target *target, const char *name, const char *value) {
    target->environment = value ? g_environ_setenv(target->environment, name, value, TRUE)
                                : g_environ_unsetenv(target->environment, name);
}

void target_add_pythonpath(Target *target, const char *folder) {
    const char *before = g_environ_getenv(target->environment, "PYTHONPATH");
    g_autofree char *path = before ? g_strconcat(before, ":", folder, NULL) : g_strdup(folder);
    target_setenv(target, "PYTHONPATH", path);
}

void target_use_adapter(Target *target, const char *python, const char *adapter) {
    /* Not resolved further: a virtual environment is known by the link that starts it. */
    g_ptr_array_add(target->command,
                    strchr(python, '/') ? g_canonicalize_filename(python, NULL) : g_strdup(python));
    target_add_argument(target, "-m");
    g_ptr_array_add(target->command, g_strconcat("airpact_adapters.", adapter, NULL));
    g_autofree char *adapters = bundled_path("harness/adapters");
    target_add_pythonpath(target, adapters);
    target->start_timeout = ADAPTER_START_SECONDS;
    target->is_adapter = true;
}

Target *target_native(bool lenient) {
    Target *target = target_new(lenient ? "native-lenient" : "native");
    g_ptr_array_add(target->command, sibling_program("airpact-task"));
    target_add_argument(target, "serve");
    target->is_bundled = true;
    target->deviations = DEVIATION_SHELL_QUOTING;
    target->known_gaps = bundled_path("cases/known-gaps.yaml");
    if (lenient) {
        target_add_argument(target, "--profile");
        target_add_argument(target, "lenient");
        target->deviations |= DEVIATION_LENIENT_UNDEFINED | DEVIATION_NULL_LOGICAL_DATE;
    }
    return target;
}

void target_follow_airflow(Target *target, const char *version) {
    if (target->is_bundled) {
        target_setenv(target, "AIRPACT_AIRFLOW", release_nearest(version)->version);
    }
}

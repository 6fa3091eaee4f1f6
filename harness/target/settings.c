/* From a target's settings to its command and environment. */
#include "target/settings.h"

#include <string.h>

#include "support/spelling.h"
#include "target/airflow.h"
#include "target/secrets.h"

static const char *const TARGET_KEYS[] = {
    "command",  "adapter", "python",        "pythonpath", "module",   "fresh",      "agent_python",
    "dag_test", "timeout", "start_timeout", "env",        "pass_env", "deviations", "known",
    "families", "paths",   "refuses",       "contract",   NULL};
static const char *const ADAPTERS[] = {"dexaflow", "airflow", NULL};
static const char *const DEXAFLOW_KEYS[] = {"module", "fresh", "agent_python", NULL};

enum { LONGEST_TIMEOUT = 24 * 60 * 60 };

GStrv read_paths(Yaml place, const char *folder, GError **error) {
    g_auto(GStrv) paths = yaml_read_words(place, error);
    for (char **path = paths; path && *path; path++) {
        g_autofree char *written = *path;
        *path = g_canonicalize_filename(written, folder);
        if (!g_file_test(*path, G_FILE_TEST_EXISTS)) {
            yaml_fail(place, error, "%s names %s, which does not exist", place.key, *path);
            return NULL;
        }
    }
    return g_steal_pointer(&paths);
}

/* A name without a slash is left for PATH to find. */
static char *resolve_program(const char *program, const char *folder) {
    return strchr(program, '/') ? g_canonicalize_filename(program, folder) : g_strdup(program);
}

/* A target starts in a scratch folder, where a relative path would find nothing. */
static char *resolve_argument(const char *argument, const char *folder) {
    g_autofree char *path = g_canonicalize_filename(argument, folder);
    bool names_file = strpbrk(argument, "./") && g_file_test(path, G_FILE_TEST_EXISTS);
    return g_strdup(names_file ? path : argument);
}

static bool read_command(Target *target, Yaml command, const char *folder, GError **error) {
    g_auto(GStrv) words = yaml_expect_list(command, error) ? yaml_read_words(command, error) : NULL;
    if (!words) {
        return false;
    }
    for (char **word = words; *word; word++) {
        g_ptr_array_add(target->command, word == words ? resolve_program(*word, folder)
                                                       : resolve_argument(*word, folder));
    }
    if (!words[0]) {
        return yaml_fail(command, error, "command is empty; write [PROGRAM, ARGUMENT...]");
    }
    return true;
}

static bool read_dexaflow(Target *target, Yaml settings, const char *folder, GError **error) {
    const char *module = NULL;
    const char *agent_python = NULL;
    bool fresh = false;
    if (!yaml_read_text(yaml_member(settings, "module"), &module, error) ||
        !yaml_read_text(yaml_member(settings, "agent_python"), &agent_python, error) ||
        !yaml_read_flag(yaml_member(settings, "fresh"), &fresh, error)) {
        return false;
    }
    if (module) {
        target_add_argument(target, "--module");
        target_add_argument(target, module);
    }
    if (agent_python) {
        target_add_argument(target, "--agent-python");
        g_ptr_array_add(target->command, resolve_program(agent_python, folder));
    }
    if (fresh) {
        target_add_argument(target, "--fresh");
    }
    /* The adapter refuses the rest, but can't tell a case's own policy from the one of `strict`. */
    return refusals_add(&target->refusals, "dag.undefined", error);
}

static bool refuse_dexaflow_keys(Yaml settings, GError **error) {
    for (const char *const *key = DEXAFLOW_KEYS; *key; key++) {
        Yaml setting = yaml_member(settings, *key);
        if (setting.node) {
            return yaml_fail(setting, error, "%s belongs with 'adapter: dexaflow'", *key);
        }
    }
    return true;
}

static bool read_airflow(Target *target, Yaml settings, GError **error) {
    bool dag_test = false;
    if (!yaml_read_flag(yaml_member(settings, "dag_test"), &dag_test, error)) {
        return false;
    }
    if (dag_test) {
        target_add_argument(target, "--through");
        target_add_argument(target, "dag-test");
    }
    return refuse_dexaflow_keys(settings, error);
}

/* An adapter of the user's own: a Python file that may import airpact_adapters. */
static bool read_script(Target *target, Yaml settings, const char *folder, GError **error) {
    g_auto(GStrv) script = read_paths(yaml_member(settings, "adapter"), folder, error);
    if (!script) {
        return false;
    }
    target_add_argument(target, script[0]);
    return refuse_dexaflow_keys(settings, error);
}

static bool read_adapter(Target *target, Yaml settings, const char *folder, GError **error) {
    const char *adapter = "";
    const char *python = "python3";
    if (!yaml_read_text(yaml_member(settings, "adapter"), &adapter, error) ||
        !yaml_read_text(yaml_member(settings, "python"), &python, error)) {
        return false;
    }
    g_autofree char *interpreter = resolve_program(python, folder);
    if (g_str_has_suffix(adapter, ".py")) {
        target_use_adapter(target, interpreter, "script");
        return read_script(target, settings, folder, error);
    }
    if (!g_strv_contains(ADAPTERS, adapter)) {
        g_autofree char *hint = spelling_hint(adapter, ADAPTERS);
        return yaml_fail(yaml_member(settings, "adapter"), error, "unknown adapter '%s'; %s",
                         adapter, hint);
    }
    if (g_str_equal(adapter, "airflow")) {
        target_use_airflow(target, interpreter);
        return read_airflow(target, settings, error);
    }
    target_use_adapter(target, interpreter, adapter);
    return read_dexaflow(target, settings, folder, error);
}

static bool read_launch(Target *target, Yaml settings, const char *folder, GError **error) {
    Yaml command = yaml_member(settings, "command");
    if (!command.node == !yaml_member(settings, "adapter").node) {
        return yaml_fail(settings, error, "the target '%s' needs either a command or an adapter",
                         target->name);
    }
    if (!command.node) {
        return read_adapter(target, settings, folder, error);
    }
    if (yaml_member(settings, "python").node) {
        return yaml_fail(yaml_member(settings, "python"), error,
                         "python belongs with an adapter; put the interpreter in the command");
    }
    return refuse_dexaflow_keys(settings, error) && read_command(target, command, folder, error);
}

static bool read_pythonpath(Target *target, Yaml place, const char *folder, GError **error) {
    g_auto(GStrv) folders = read_paths(place, folder, error);
    for (char **entry = folders; entry && *entry; entry++) {
        target_add_pythonpath(target, *entry);
    }
    return folders != NULL;
}

/* A NULL `value` leaves the variable as it is. */
static bool set_variable(Target *target, Yaml place, const char *name, const char *value,
                         GError **error) {
    if (!*name || strchr(name, '=')) {
        return yaml_fail(place, error, "'%s' is not the name of an environment variable", name);
    }
    if (value) {
        target_setenv(target, name, value);
    }
    return true;
}

static bool read_env(Target *target, Yaml env, GError **error) {
    bool read = yaml_expect_mapping(env, NULL, error);
    for (size_t i = 0; read && i < yaml_count(env); i++) {
        Yaml variable = yaml_at(env, i);
        const char *value = "";
        read = yaml_read_text(variable, &value, error) &&
               set_variable(target, env, variable.key, value, error);
    }
    return read;
}

static bool read_pass_env(Target *target, Yaml place, GError **error) {
    g_auto(GStrv) names = yaml_read_words(place, error);
    bool read = names != NULL;
    for (char **name = names; read && *name; name++) {
        const char *value = g_getenv(*name);
        read = set_variable(target, place, *name, value, error);
        if (value) {
            target_add_secret(target, value);
        }
    }
    return read;
}

static bool read_deviations(Target *target, Yaml place, GError **error) {
    g_auto(GStrv) names = yaml_read_words(place, error);
    for (char **name = names; name && *name; name++) {
        unsigned bit = 0;
        while (DEVIATION_NAMES[bit] && !g_str_equal(DEVIATION_NAMES[bit], *name)) {
            bit++;
        }
        if (!DEVIATION_NAMES[bit]) {
            g_autofree char *hint = spelling_hint(*name, DEVIATION_NAMES);
            return yaml_fail(place, error, "unknown deviation '%s'; %s", *name, hint);
        }
        target->deviations |= 1U << bit;
    }
    return names != NULL;
}

static bool read_refusals(Target *target, Yaml place, GError **error) {
    g_auto(GStrv) keys = yaml_read_words(place, error);
    for (char **key = keys; key && *key; key++) {
        g_autoptr(GError) flaw = NULL;
        if (!refusals_add(&target->refusals, *key, &flaw)) {
            return yaml_fail(place, error, "refuses: %s", flaw->message);
        }
    }
    return keys != NULL;
}

static bool read_contract(Target *target, Yaml place, GError **error) {
    g_auto(GStrv) rules = yaml_read_words(place, error);
    target->waived_rules = place.node ? ALL_RULES : 0;
    for (char **rule = rules; rule && *rule; rule++) {
        guint64 number;
        if (!g_ascii_string_to_unsigned(*rule, 10, 1, LAST_CONTRACT_RULE, &number, NULL)) {
            return yaml_fail(place, error,
                             "the contract has no rule '%s'; list numbers from 1 to %d, or write "
                             "[] for parity alone",
                             *rule, LAST_CONTRACT_RULE);
        }
        target->waived_rules &= ~rule_bit((int)number);
    }
    return rules != NULL;
}

static bool read_seconds(Yaml place, double *seconds, GError **error) {
    const char *text = NULL;
    if (!yaml_read_text(place, &text, error)) {
        return false;
    }
    if (!text) {
        return true;
    }
    char *end;
    *seconds = g_ascii_strtod(text, &end);
    bool is_valid = !*end && *seconds > 0 && *seconds <= LONGEST_TIMEOUT;
    if (!is_valid) {
        return yaml_fail(place, error,
                         "%s must be a number of seconds, such as 10 or 0.5, not '%s'", place.key,
                         text);
    }
    return true;
}

static bool read_timeouts(Target *target, Yaml settings, GError **error) {
    if (!read_seconds(yaml_member(settings, "timeout"), &target->timeout, error)) {
        return false;
    }
    target->start_timeout = MAX(target->start_timeout, target->timeout);
    return read_seconds(yaml_member(settings, "start_timeout"), &target->start_timeout, error);
}

static bool read_known(Target *target, Yaml place, const char *folder, GError **error) {
    const char *path = NULL;
    bool read = yaml_read_text(place, &path, error);
    target->known_gaps = path ? g_canonicalize_filename(path, folder) : NULL;
    return read;
}

static bool read_scope(Yaml place, GStrv *scope, GError **error) {
    *scope = place.node ? yaml_read_words(place, error) : NULL;
    return *scope || !place.node;
}

bool target_read_settings(Target *target, Yaml settings, const char *folder, GError **error) {
    return yaml_expect_mapping(settings, TARGET_KEYS, error) &&
           read_env(target, yaml_member(settings, "env"), error) &&
           read_pass_env(target, yaml_member(settings, "pass_env"), error) &&
           read_launch(target, settings, folder, error) &&
           read_pythonpath(target, yaml_member(settings, "pythonpath"), folder, error) &&
           read_deviations(target, yaml_member(settings, "deviations"), error) &&
           read_refusals(target, yaml_member(settings, "refuses"), error) &&
           read_contract(target, yaml_member(settings, "contract"), error) &&
           read_timeouts(target, settings, error) &&
           read_scope(yaml_member(settings, "families"), &target->families, error) &&
           read_scope(yaml_member(settings, "paths"), &target->paths, error) &&
           read_known(target, yaml_member(settings, "known"), folder, error);
}

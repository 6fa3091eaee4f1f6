/* Finds the configuration's file, and reads its sections. */
#include "target/config.h"

#include <string.h>

#include "support/paths.h"
#include "support/spelling.h"
#include "support/terminal.h"
#include "target/pyproject.h"
#include "target/settings.h"

static const char *const FILE_KEYS[] = {"targets", "cases", "airflow", "lint", NULL};

static Target *find_target(const Config *config, const char *name) {
    for (size_t i = 0; i < config->targets->len; i++) {
        Target *target = config->targets->pdata[i];
        if (g_str_equal(target->name, name)) {
            return target;
        }
    }
    return NULL;
}

static bool read_targets(Config *config, Yaml targets, const char *folder, GError **error) {
    if (!yaml_expect_mapping(targets, NULL, error)) {
        return false;
    }
    for (size_t i = 0; i < yaml_count(targets); i++) {
        Yaml settings = yaml_at(targets, i);
        if (find_target(config, settings.key)) {
            return yaml_fail(settings, error, "the target '%s' is built in; choose another name",
                             settings.key);
        }
        Target *target = target_new(settings.key);
        target->line = (int)yaml_line(settings);
        g_ptr_array_add(config->targets, target);
        if (!target_read_settings(target, settings, folder, error)) {
            return false;
        }
    }
    return true;
}

static bool read_case_folders(Config *config, Yaml cases, const char *folder, GError **error) {
    g_strfreev(config->case_folders);
    config->case_folders = read_paths(cases, folder, error);
    return config->case_folders != NULL;
}

static bool read_airflow(Config *config, Yaml place, GError **error) {
    const char *version = NULL;
    if (!yaml_read_text(place, &version, error)) {
        return false;
    }
    if (version && !g_regex_match_simple("^\\d+\\.\\d+(\\.\\d+)?$", version, 0, 0)) {
        return yaml_fail(place, error, "airflow must be a version such as \"3.1\", not '%s'",
                         version);
    }
    config->airflow = g_strdup(version);
    return true;
}

static bool read_sections(Config *config, const char *path, Text text, GError **error) {
    g_autoptr(YamlFile) file = g_str_has_suffix(path, ".toml")
                                   ? pyproject_parse(path, text, error)
                                   : yaml_file_parse(path, text, NULL, error);
    if (!file) {
        return false;
    }
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *folder = g_path_get_dirname(absolute);
    Yaml root = yaml_root(file);
    return yaml_expect_mapping(root, FILE_KEYS, error) &&
           read_targets(config, yaml_member(root, "targets"), folder, error) &&
           read_case_folders(config, yaml_member(root, "cases"), folder, error) &&
           read_airflow(config, yaml_member(root, "airflow"), error) &&
           declarations_read(&config->declared, yaml_member(root, "lint"), error);
}

/* As config_find. If it had to read the file that it gives, the caller gets that in `*text`. */
static char *find_file(const char *folder, GString **text) {
    g_autofree char *own = g_build_filename(folder, "airpact.yaml", NULL);
    g_autofree char *shared = g_build_filename(folder, "pyproject.toml", NULL);
    bool has_shared = g_file_test(shared, G_FILE_TEST_IS_REGULAR);
    g_autoptr(GString) toml = has_shared ? read_settings_file(shared, NULL) : NULL;
    bool has_table = toml && pyproject_has_settings(toml->str);
    if (g_file_test(own, G_FILE_TEST_EXISTS)) {
        if (has_table) {
            print_safely(stderr,
                         "airpact: [tool.airpact] is not read, since there is an airpact.yaml\n");
        }
        return g_steal_pointer(&own);
    }
    /* One that can't be read may have settings, so it is chosen, and loading it says why not. */
    if (!has_shared || (toml && !has_table)) {
        return NULL;
    }
    *text = g_steal_pointer(&toml);
    return g_steal_pointer(&shared);
}

char *config_find(const char *folder) {
    g_autoptr(GString) text = NULL;
    return find_file(folder, &text);
}

Config *config_load(const char *path, GError **error) {
    g_autoptr(Config) config = g_new0(Config, 1);
    config->targets = g_ptr_array_new_with_free_func((GDestroyNotify)target_free);
    g_ptr_array_add(config->targets, target_native(false));
    g_ptr_array_add(config->targets, target_native(true));
    config->case_folders = g_new0(char *, 1);
    g_autoptr(GString) text = NULL;
    g_autofree char *file = path ? g_strdup(path) : find_file("", &text);
    if (!file) {
        return g_steal_pointer(&config);
    }
    g_autofree char *absolute = g_canonicalize_filename(file, NULL);
    config->path = display_path(absolute);
    if (!text) {
        text = read_settings_file(file, error);
    }
    bool is_read = text && read_sections(config, file, (Text){text->str, text->len}, error);
    return is_read ? g_steal_pointer(&config) : NULL;
}

void config_free(Config *config) {
    g_free(config->path);
    g_ptr_array_unref(config->targets);
    g_strfreev(config->case_folders);
    g_free(config->airflow);
    declarations_clear(&config->declared);
    g_free(config);
}

void config_default_airflow(const Config *config, char **version) {
    if (!*version) {
        *version = g_strdup(config->airflow);
    }
}

Target *config_target(const Config *config, const char *name, GError **error) {
    Target *target = find_target(config, name ? name : "native");
    if (!target) {
        g_autofree const char **names = g_new0(const char *, config->targets->len + 1);
        for (size_t i = 0; i < config->targets->len; i++) {
            names[i] = ((Target *)config->targets->pdata[i])->name;
        }
        g_autofree char *hint = spelling_hint(name, names);
        set_error(error, "no target is called '%s'; %s%s", name, hint,
                  config->path ? ""
                               : "\nThis folder has no airpact.yaml. Give yours with --config, or "
                                 "write one with `airpact init`.");
    }
    return target;
}

/* Settles the version of Airflow for the commands on cases, which may have recordings of any. */
#include "cli/version.h"

#include "dags/options.h"
#include "judge/recording/context.h"
#include "judge/recording/file.h"
#include "support/python.h"

static bool has_recordings(const char *version, const Corpus *corpus) {
    g_auto(GStrv) bundled = recorded_versions();
    bool is_found = g_strv_contains((const char *const *)bundled, version);
    for (size_t i = 0; corpus && !is_found && i < corpus->files->len; i++) {
        g_autofree char *path = recording_path(corpus->files->pdata[i], version);
        is_found = g_file_test(path, G_FILE_TEST_EXISTS);
    }
    return is_found;
}

void settle_airflow_version(char **version, const Corpus *corpus) {
    if (!*version) {
        *version = g_strdup(release_newest()->version);
        return;
    }
    if (release_standing_for(*version) && !has_recordings(*version, corpus)) {
        g_autofree char *named = *version;
        *version = g_strdup(release_named_by("--airflow", named, NULL)->version);
    }
}

const char *help_with_default_airflow(const char *help) {
    g_autofree char *whole = g_strdup_printf("%s (%s)", help, release_newest()->version);
    return g_intern_string(whole);
}

const char *help_with_airflow_of_dags(const char *help) {
    if (!is_installed_from_wheel()) {
        return help_with_default_airflow(help);
    }
    g_autofree char *whole =
        g_strdup_printf("%s (the one installed, or else %s)", help, release_newest()->version);
    return g_intern_string(whole);
}

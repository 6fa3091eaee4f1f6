/* Taking a version of Airflow for the nearest release that was recorded. */
#include "cli/version.h"

#include "airflow/release.h"
#include "judge/recording/context.h"
#include "judge/recording/file.h"
#include "support/terminal.h"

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
    const Release *release = release_standing_for(*version);
    if (!release || g_str_equal(*version, release->version) || has_recordings(*version, corpus)) {
        return;
    }
    print_safely(stderr, "airpact: Airflow %s is taken as %s\n", *version, release->version);
    g_free(*version);
    *version = g_strdup(release->version);
}

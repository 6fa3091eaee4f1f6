/* One version's recordings, each file read once: ahead, or when it is first asked for. */
#include "judge/recording.h"

#include "airflow/release.h"
#include "judge/recording/file.h"
#include "support/failure.h"
#include "support/threads.h"

struct Recordings {
    char *version;
    GHashTable *files; /* from CaseFile to RecordingFile */
};

bool check_airflow_version(const char *version, GError **error) {
    if (!g_regex_match_simple("^\\d+\\.\\d+\\z", version, 0, 0)) {
        return set_error(error, "--airflow takes a version such as %s, not '%s'",
                         release_newest()->version, version);
    }
    return true;
}

Recordings *recordings_open(const char *version, GError **error) {
    if (!check_airflow_version(version, error)) {
        return NULL;
    }
    Recordings *recordings = g_new0(Recordings, 1);
    recordings->version = g_strdup(version);
    recordings->files =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)recording_file_free);
    return recordings;
}

static RecordingFile *read_recording(const CaseFile *cases, const char *version) {
    g_autofree char *path = recording_path(cases, version);
    return recording_file_read(path);
}

static const RecordingFile *recording_of(Recordings *recordings, const CaseFile *cases) {
    RecordingFile *file = g_hash_table_lookup(recordings->files, cases);
    if (!file) {
        file = read_recording(cases, recordings->version);
        g_hash_table_insert(recordings->files, (CaseFile *)cases, file);
    }
    return file;
}

/* One file to read on a thread. */
typedef struct {
    const CaseFile *cases;
    const char *version;
    RecordingFile *file;
} Reading;

static void read_files(Tasks *tasks) {
    for (Reading *reading; (reading = tasks_take(tasks));) {
        reading->file = read_recording(reading->cases, reading->version);
    }
}

void recordings_read_ahead(Recordings *recordings, const GPtrArray *scenarios) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) readings = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < scenarios->len; i++) {
        const CaseScenario *scenario = scenarios->pdata[i];
        Reading reading = {scenario->owner->file, recordings->version};
        if (!scenario->answers && g_hash_table_add(seen, (CaseFile *)reading.cases) &&
            !g_hash_table_contains(recordings->files, reading.cases)) {
            g_ptr_array_add(readings, g_memdup2(&reading, sizeof reading));
        }
    }
    share_tasks(readings, read_files);
    for (size_t i = 0; i < readings->len; i++) {
        const Reading *reading = readings->pdata[i];
        g_hash_table_insert(recordings->files, (CaseFile *)reading->cases, reading->file);
    }
}

RecordingStatus recordings_answer(Recordings *recordings, const CaseScenario *scenario,
                                  unsigned variant, const Observation **answer, GError **error) {
    const RecordingFile *file = recording_of(recordings, scenario->owner->file);
    if (file->damage) {
        set_error(error, "%s", file->damage);
        return RECORDING_BROKEN;
    }
    return recording_file_answer(file, scenario, variant, answer);
}

Versions recordings_versions(Recordings *recordings, const CaseFile *file) {
    return versions_read(recording_of(recordings, file)->versions);
}

void recordings_free(Recordings *recordings) {
    g_free(recordings->version);
    g_hash_table_unref(recordings->files);
    g_free(recordings);
}

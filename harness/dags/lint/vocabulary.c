/* Looking names up in the recorded context of each version. */
#include "dags/lint/vocabulary.h"

#include "judge/recording.h"
#include "judge/recording/context.h"
#include "support/paths.h"
#include "support/spelling.h"

static const struct {
    const char *owner;
    const char *name;
    const char *replacement;
} REPLACEMENTS[] = {
    {NULL, "execution_date", "logical_date"},
    {NULL, "next_execution_date", "data_interval_end"},
    {NULL, "next_ds", "data_interval_end | ds"},
    {NULL, "next_ds_nodash", "data_interval_end | ds_nodash"},
    {NULL, "prev_execution_date", "prev_data_interval_start_success"},
    {NULL, "prev_execution_date_success", "prev_data_interval_start_success"},
    {NULL, "prev_ds", "macros.ds_add(ds, -1)"},
    {NULL, "prev_ds_nodash", "(logical_date - macros.timedelta(days=1)) | ds_nodash"},
    {NULL, "yesterday_ds", "macros.ds_add(ds, -1)"},
    {NULL, "yesterday_ds_nodash", "(logical_date - macros.timedelta(days=1)) | ds_nodash"},
    {NULL, "tomorrow_ds", "macros.ds_add(ds, 1)"},
    {NULL, "tomorrow_ds_nodash", "(logical_date + macros.timedelta(days=1)) | ds_nodash"},
    {NULL, "conf", "dag_run.conf"},
    {NULL, "triggering_dataset_events", "triggering_asset_events"},
    {NULL, "triggering_asset_events", "triggering_dataset_events"},
    {"dag_run", "execution_date", "logical_date"},
    {"dag_run", "external_trigger", "dag_run.run_type != 'scheduled'"},
    {"dag_run", "run_after", "data_interval_end"},
    {"ti", "execution_date", "logical_date"},
    {"ti", "logical_date", "logical_date"},
    {"ti", "dag_run", "dag_run"},
    {"ti", "get_dagrun", "dag_run"},
    {"ti", "previous_start_date_success", "prev_start_date_success"},
    {"dag", "schedule_interval", "dag.schedule"},
    {"dag", "schedule", "dag.schedule_interval"},
};

bool vocabulary_load(Vocabulary *vocabulary, const char *version, GError **error) {
    json_t *chosen =
        check_airflow_version(version, error) ? recorded_context_read(version, error) : NULL;
    if (!chosen) {
        return false;
    }
    *vocabulary = (Vocabulary){version, g_str_has_prefix(version, "2."), chosen,
                               json_pack("{so}", version, chosen)};
    g_autofree char *recordings = bundled_path("cases/recordings");
    g_autoptr(GDir) versions = g_dir_open(recordings, 0, NULL);
    for (const char *other; versions && (other = g_dir_read_name(versions));) {
        if (!g_str_equal(other, version)) {
            json_object_set_new(vocabulary->all, other, recorded_context_read(other, NULL));
        }
    }
    return true;
}

void vocabulary_clear(Vocabulary *vocabulary) {
    json_decref(vocabulary->all);
}

static json_t *names_in(const json_t *context, const char *owner) {
    if (!owner) {
        return json_object_get(json_object_get(context, "keys"), "scheduled");
    }
    return json_object_get(json_object_get(json_object_get(context, "members"), owner), "members");
}

json_t *vocabulary_names(const Vocabulary *vocabulary, const char *owner) {
    return names_in(vocabulary->chosen, owner);
}

json_t *vocabulary_filters(const Vocabulary *vocabulary, bool tests) {
    return json_object_get(vocabulary->chosen, tests ? "tests" : "filters");
}

static const json_t *entry_in(const json_t *context, const char *owner, Text name) {
    return json_object_getn(names_in(context, owner), name.data, name.length);
}

bool vocabulary_has(const Vocabulary *vocabulary, const char *owner, Text name) {
    return entry_in(vocabulary->chosen, owner, name) != NULL;
}

bool vocabulary_ever_had(const Vocabulary *vocabulary, const char *owner, Text name) {
    const char *version;
    json_t *context;
    json_object_foreach(vocabulary->all, version, context) {
        if (entry_in(context, owner, name)) {
            return true;
        }
    }
    return false;
}

bool vocabulary_type_is(const Vocabulary *vocabulary, const char *owner, Text name,
                        const char *type) {
    const json_t *entry = entry_in(vocabulary->chosen, owner, name);
    return text_is(json_text(owner ? json_object_get(entry, "type") : entry), type);
}

const char *replacement_for(const char *owner, Text name) {
    for (size_t i = 0; i < COUNT_OF(REPLACEMENTS); i++) {
        if (g_strcmp0(owner, REPLACEMENTS[i].owner) == 0 && text_is(name, REPLACEMENTS[i].name)) {
            return REPLACEMENTS[i].replacement;
        }
    }
    return NULL;
}

const char *nearest_name(json_t *names, Text word) {
    g_autofree const char **known = g_new0(const char *, json_object_size(names) + 1);
    size_t count = 0;
    const char *name;
    json_t *value;
    json_object_foreach(names, name, value) {
        known[count++] = name;
    }
    g_autofree char *string = g_strndup(word.data, word.length);
    return nearest_word(string, known);
}

/* Sets a corpus beside its recordings. */
#include "judge/recording/plan.h"

#include "corpus/sources.h"

static void find_orphans(Plan *plan, RecordingFile *recording, const CaseFile *file) {
    g_autoptr(GHashTable) slugs = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; file && i < file->cases->len; i++) {
        g_hash_table_add(slugs, (char *)case_slug(file->cases->pdata[i]));
    }
    for (GTreeNode *node = g_tree_node_first(recording->cases); node;
         node = g_tree_node_next(node)) {
        const char *slug = g_tree_node_key(node);
        if (!g_hash_table_contains(slugs, slug)) {
            Orphan orphan = {recording, g_strdup(slug)};
            g_array_append_val(plan->orphans, orphan);
        }
    }
}

/* `seen` is the set of the paths of the plan's recordings. A file that isn't a recording reads as
 * empty, and so is left alone. */
static void find_orphan_files(Plan *plan, const char *folder, GHashTable *seen) {
    g_autoptr(GPtrArray) names = list_folder(folder, NULL);
    for (size_t i = 0; names && i < names->len; i++) {
        g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
        if (!g_str_has_suffix(path, ".jsonl")) {
            find_orphan_files(plan, path, seen);
        } else if (!g_hash_table_contains(seen, path)) {
            RecordingFile *recording = recording_file_read(path);
            g_ptr_array_add(plan->recordings, recording);
            g_hash_table_add(seen, recording->path);
            find_orphans(plan, recording, NULL);
        }
    }
}

static void plan_orphan_files(Plan *plan, GTree *folders, const char *version) {
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < plan->recordings->len; i++) {
        g_hash_table_add(seen, ((RecordingFile *)plan->recordings->pdata[i])->path);
    }
    for (GTreeNode *node = g_tree_node_first(folders); node; node = g_tree_node_next(node)) {
        const char *folder = g_tree_node_key(node);
        g_autofree char *as_family = recording_folder(folder, version);
        g_autofree char *as_root = g_build_filename(folder, RECORDINGS_FOLDER, version, NULL);
        find_orphan_files(plan, as_family, seen);
        find_orphan_files(plan, as_root, seen);
    }
}

static bool plan_file(Plan *plan, const CaseFile *file, const char *version, GHashTable *selected,
                      PlanKind kind, GError **error) {
    g_autofree char *path = recording_path(file, version);
    RecordingFile *recording = recording_file_read(path);
    g_ptr_array_add(plan->recordings, recording);
    if (recording->damage && (kind != PLAN_ALL || recording->too_new)) {
        return set_error(error, "%s", recording->damage);
    }
    find_orphans(plan, recording, file);
    for (size_t i = 0; i < file->cases->len; i++) {
        const Case *item = file->cases->pdata[i];
        bool current = recording_file_status(recording, item) == RECORDING_FOUND;
        if (g_hash_table_contains(selected, item) && !(current && kind == PLAN_CHANGED)) {
            g_ptr_array_add(kind == PLAN_CHECK && !current ? plan->unrecorded : plan->to_ask,
                            live_case_new(item, recording));
        }
    }
    return true;
}

static void orphan_clear(gpointer orphan) {
    g_free(((Orphan *)orphan)->slug);
}

Plan *plan_new(const Corpus *corpus, const char *version, PlanKind kind, GError **error) {
    Plan *plan = g_new0(Plan, 1);
    plan->recordings = g_ptr_array_new_with_free_func((GDestroyNotify)recording_file_free);
    plan->to_ask = g_ptr_array_new_with_free_func((GDestroyNotify)live_case_free);
    plan->unrecorded = g_ptr_array_new_with_free_func((GDestroyNotify)live_case_free);
    plan->orphans = g_array_new(FALSE, FALSE, sizeof(Orphan));
    g_array_set_clear_func(plan->orphans, orphan_clear);
    g_autoptr(GHashTable) selected = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < corpus->scenarios->len; i++) {
        g_hash_table_add(selected, (Case *)((CaseScenario *)corpus->scenarios->pdata[i])->owner);
    }
    plan->selected = g_hash_table_size(selected);
    for (size_t i = 0; i < corpus->files->len; i++) {
        if (!plan_file(plan, corpus->files->pdata[i], version, selected, kind, error)) {
            plan_free(plan);
            return NULL;
        }
    }
    plan_orphan_files(plan, corpus->folders, version);
    return plan;
}

void plan_free(Plan *plan) {
    g_ptr_array_unref(plan->to_ask);
    g_ptr_array_unref(plan->unrecorded);
    g_array_unref(plan->orphans);
    g_ptr_array_unref(plan->recordings);
    g_free(plan);
}

static void add_rest_of_file(Plan *plan, const LiveCase *live, GHashTable *taken) {
    const GPtrArray *cases = live->item->file->cases;
    for (size_t i = 0; i < cases->len; i++) {
        if (recording_file_status(live->recording, cases->pdata[i]) != RECORDING_MISSING &&
            g_hash_table_add(taken, cases->pdata[i])) {
            g_ptr_array_add(plan->to_ask, live_case_new(cases->pdata[i], live->recording));
        }
    }
}

void plan_adopt_versions(Plan *plan, json_t *versions) {
    g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < plan->to_ask->len; i++) {
        g_hash_table_add(taken, (Case *)((LiveCase *)plan->to_ask->pdata[i])->item);
    }
    for (size_t i = 0; i < plan->to_ask->len; i++) {
        const LiveCase *live = plan->to_ask->pdata[i];
        if (!json_equal(live->recording->versions, versions)) {
            json_decref(live->recording->versions);
            live->recording->versions = json_incref(versions);
            add_rest_of_file(plan, live, taken);
        }
    }
}

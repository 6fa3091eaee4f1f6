/* Comparing the pinned and quarantined ids with those that the cases have. */
#include "judge/stale.h"

static void add_ids(GHashTable *ids, const Corpus *corpus) {
    for (size_t i = 0; i < corpus->files->len; i++) {
        const GPtrArray *cases = ((const CaseFile *)corpus->files->pdata[i])->cases;
        for (size_t j = 0; j < cases->len; j++) {
            const Case *item = cases->pdata[j];
            g_hash_table_add(ids, item->id);
            for (size_t k = 0; k < item->scenario_count; k++) {
                g_hash_table_add(ids, item->scenarios[k].id);
            }
        }
    }
}

/* The set of the families that have a file in a folder which was searched. The caller frees it. */
static GHashTable *searched_families(const Corpus *corpus) {
    GHashTable *families = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < corpus->files->len; i++) {
        const CaseFile *file = corpus->files->pdata[i];
        g_autofree char *folder = g_path_get_dirname(file->path);
        if (g_tree_lookup(corpus->folders, folder)) {
            g_hash_table_add(families, (char *)file->family);
        }
    }
    return families;
}

static bool has_family_of(GHashTable *families, const char *id) {
    g_autofree char *family = g_strndup(id, strcspn(id, "/"));
    return g_hash_table_contains(families, family);
}

/* Gives false when the default corpus won't load, and so cannot vouch for anything. */
static bool drop_ids_of_default_corpus(GPtrArray *suspects, char *const *own_folders) {
    g_autoptr(Corpus) corpus = corpus_load(NULL, own_folders, &(Selection){0}, NULL);
    if (!corpus) {
        return false;
    }
    g_autoptr(GHashTable) ids = g_hash_table_new(g_str_hash, g_str_equal);
    add_ids(ids, corpus);
    for (unsigned i = suspects->len; i-- > 0;) {
        if (g_hash_table_contains(ids, suspects->pdata[i])) {
            g_ptr_array_remove_index(suspects, i);
        }
    }
    return true;
}

void find_stale_gaps(const KnownGaps *gaps, const Corpus *corpus, bool is_default_corpus,
                     char *const *own_folders, Run *run) {
    g_autoptr(GHashTable) ids = g_hash_table_new(g_str_hash, g_str_equal);
    add_ids(ids, corpus);
    g_autoptr(GHashTable) searched = searched_families(corpus);
    GTree *const lists[] = {pins_on(gaps->pins, run->airflow), gaps->quarantine};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        for (GTreeNode *node = g_tree_node_first(lists[i]); node; node = g_tree_node_next(node)) {
            char *id = g_tree_node_key(node);
            if (g_hash_table_add(ids, id) && (is_default_corpus || has_family_of(searched, id))) {
                g_ptr_array_add(run->stale, (char *)run_keep(run, id));
            }
        }
    }
    if (!is_default_corpus && run->stale->len > 0 &&
        !drop_ids_of_default_corpus(run->stale, own_folders)) {
        g_ptr_array_set_size(run->stale, 0);
    }
}

/* From the command line to scenarios. Every file is loaded once, however often it is named, and no
 * two cases have one id. */
#include "corpus/corpus.h"

#include <stdlib.h>

#include "corpus/lua_host.h"
#include "corpus/sources.h"
#include "support/paths.h"

typedef struct {
    Corpus *corpus;
    LuaHost *host;
    char *bundled;     /* the bundled corpus's folder */
    GHashTable *paths; /* of the files loaded */
    GHashTable *cases; /* by id */
    size_t scenario_count;
} Loader;

static void loader_clear(Loader *loader) {
    g_clear_pointer(&loader->host, lua_host_free);
    g_free(loader->bundled);
    g_hash_table_unref(loader->paths);
    g_hash_table_unref(loader->cases);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Loader, loader_clear)

static bool refuse_duplicate(const Case *item, const Case *first, GError **error) {
    if (g_str_equal(item->name, first->name)) {
        return set_error(error, "%s:%d: duplicate name '%s', first used at %s:%d; reword one",
                         item->file->shown, item->line, item->name, first->file->shown,
                         first->line);
    }
    return set_error(error,
                     "%s:%d: duplicate id %s: '%s' and '%s' at %s:%d both make it; reword one, or "
                     "give it id = \"...\"",
                     item->file->shown, item->line, item->id, item->name, first->name,
                     first->file->shown, first->line);
}

static bool add_cases(Loader *loader, const CaseFile *file, GError **error) {
    for (size_t i = 0; i < file->cases->len; i++) {
        Case *item = file->cases->pdata[i];
        const Case *first = g_hash_table_lookup(loader->cases, item->id);
        if (first) {
            return refuse_duplicate(item, first, error);
        }
        g_hash_table_insert(loader->cases, item->id, item);
        loader->scenario_count += item->scenario_count;
        for (size_t j = 0; j < item->scenario_count; j++) {
            g_ptr_array_add(loader->corpus->scenarios, &item->scenarios[j]);
        }
    }
    return true;
}

static bool load_file(Loader *loader, const char *path, GError **error) {
    if (g_hash_table_contains(loader->paths, path)) {
        return true;
    }
    CaseFile *file = case_file_new(path);
    file->bundled = g_str_has_prefix(path, loader->bundled) && path[strlen(loader->bundled)] == '/';
    g_ptr_array_add(loader->corpus->files, file);
    g_hash_table_add(loader->paths, file->path);
    g_autofree char *source = read_case_source(path, error);
    if (!source || !lua_host_run(loader->host, file, without_bom(text_of(source)), error)) {
        return false;
    }
    return add_cases(loader, file, error);
}

static bool load_path(Loader *loader, const char *path, GError **error) {
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    bool ok = find_case_files(path, files, loader->corpus->folders, error);
    for (size_t i = 0; ok && i < files->len; i++) {
        ok = load_file(loader, files->pdata[i], error);
    }
    return ok;
}

/* Loads the default corpus: the bundled cases, and the user's own folders. */
static bool load_default(Loader *loader, char *const *own_folders, GError **error) {
    bool ok = load_path(loader, loader->bundled, error);
    for (; ok && own_folders && *own_folders; own_folders++) {
        ok = load_path(loader, *own_folders, error);
    }
    return ok;
}

/* Adds to the scenarios so far those that `words` name in the default corpus. */
static bool load_words(Loader *loader, const GPtrArray *words, char *const *own_folders,
                       GError **error) {
    GPtrArray *scenarios = loader->corpus->scenarios;
    g_autoptr(GHashTable) picked = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < scenarios->len; i++) {
        g_hash_table_add(picked, scenarios->pdata[i]);
    }
    bool ok = load_default(loader, own_folders, error);
    for (size_t i = 0; ok && i < words->len; i++) {
        ok = selection_pick(words->pdata[i], scenarios, picked, error);
    }
    keep_picked(scenarios, picked);
    return ok;
}

/* Loads the arguments that are paths, and takes the others as families or ids of the default
 * corpus. */
static bool load_arguments(Loader *loader, char *const *arguments, char *const *own_folders,
                           GError **error) {
    if (!arguments || !*arguments) {
        return load_default(loader, own_folders, error);
    }
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    for (; *arguments; arguments++) {
        if (!g_file_test(*arguments, G_FILE_TEST_EXISTS) && !g_str_has_suffix(*arguments, ".lua")) {
            g_ptr_array_add(words, *arguments);
        } else if (!load_path(loader, *arguments, error)) {
            return false;
        }
    }
    return words->len == 0 || load_words(loader, words, own_folders, error);
}

static char *bundled_folder(void) {
    g_autofree char *folder = bundled_path("cases");
    char *resolved = realpath(folder, NULL);
    return resolved ? resolved : g_steal_pointer(&folder);
}

static bool fill_corpus(Corpus *corpus, char *const *arguments, char *const *own_folders,
                        const Selection *selection, GError **error) {
    g_auto(Loader) loader = {corpus, lua_host_new(error), bundled_folder(),
                             g_hash_table_new(g_str_hash, g_str_equal),
                             g_hash_table_new(g_str_hash, g_str_equal)};
    if (!loader.host || !load_arguments(&loader, arguments, own_folders, error)) {
        return false;
    }
    if (corpus->scenarios->len == 0) {
        return set_error(error, "no case selected: no .lua file there declares one with t.case");
    }
    bool ok = selection_apply(selection, corpus->scenarios, error);
    bool narrowed = corpus->scenarios->len < loader.scenario_count;
    corpus->whole_bundle = !narrowed && g_ptr_array_find_with_equal_func(
                                            corpus->folders, loader.bundled, g_str_equal, NULL);
    return ok;
}

Corpus *corpus_new(void) {
    Corpus *corpus = g_new0(Corpus, 1);
    corpus->scenarios = g_ptr_array_new();
    corpus->files = g_ptr_array_new_with_free_func((GDestroyNotify)case_file_free);
    corpus->folders = g_ptr_array_new_with_free_func(g_free);
    return corpus;
}

Corpus *corpus_load(char *const *arguments, char *const *own_folders, const Selection *selection,
                    GError **error) {
    Corpus *corpus = corpus_new();
    if (!fill_corpus(corpus, arguments, own_folders, selection, error)) {
        corpus_free(corpus);
        return NULL;
    }
    return corpus;
}

void corpus_free(Corpus *corpus) {
    g_ptr_array_unref(corpus->scenarios);
    g_ptr_array_unref(corpus->files);
    g_ptr_array_unref(corpus->folders);
    g_free(corpus);
}

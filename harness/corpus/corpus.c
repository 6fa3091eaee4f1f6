/* From the command line to scenarios. Every file is loaded once, however often it is named, and no
 * two cases have one id. Files run on several threads, but their cases and the first error are
 * taken in the files' order. */
#include "corpus/corpus.h"

#include <stdlib.h>

#include "corpus/lua_host.h"
#include "corpus/sources.h"
#include "support/paths.h"
#include "support/threads.h"
#include "support/tree.h"

/* A file that was found, and has yet to join the corpus. */
typedef struct {
    CaseFile *file; /* the corpus owns it */
    GError *error;  /* why it did not load */
} Pending;

typedef struct {
    Corpus *corpus;
    char *bundled;     /* the bundled corpus's folder */
    GHashTable *paths; /* of the files found */
    GPtrArray *pending;
    GHashTable *cases; /* by id */
    size_t scenario_count;
} Loader;

static void pending_free(void *pending) {
    g_clear_error(&((Pending *)pending)->error);
    g_free(pending);
}

static void loader_clear(Loader *loader) {
    g_ptr_array_unref(loader->pending);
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

static void add_file(Loader *loader, const char *path) {
    CaseFile *file = case_file_new(path);
    file->bundled = g_str_has_prefix(path, loader->bundled) && path[strlen(loader->bundled)] == '/';
    g_ptr_array_add(loader->corpus->files, file);
    g_hash_table_add(loader->paths, file->path);
    g_ptr_array_add(loader->pending, g_memdup2(&(Pending){file}, sizeof(Pending)));
}

/* Adds the files at `path` to those that load_pending will load. */
static bool add_path(Loader *loader, const char *path, GError **error) {
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    bool ok = find_case_files(path, files, loader->corpus->folders, error);
    for (size_t i = 0; ok && i < files->len; i++) {
        if (!g_hash_table_contains(loader->paths, files->pdata[i])) {
            add_file(loader, files->pdata[i]);
        }
    }
    return ok;
}

/* `*host` is made for the first file that needs it. */
static bool run_file(LuaHost **host, CaseFile *file, GError **error) {
    g_autofree char *source = read_case_source(file->path, error);
    if (source && !*host) {
        *host = lua_host_new(error);
    }
    return source && *host && lua_host_run(*host, file, without_bom(text_of(source)), error);
}

static void run_files(Tasks *tasks) {
    g_autoptr(LuaHost) host = NULL;
    for (Pending *pending; (pending = tasks_take(tasks));) {
        if (!run_file(&host, pending->file, &pending->error)) {
            tasks_stop(tasks);
        }
    }
}

static bool load_pending(Loader *loader, GError **error) {
    share_tasks(loader->pending, run_files);
    for (size_t i = 0; i < loader->pending->len; i++) {
        Pending *pending = loader->pending->pdata[i];
        if (pending->error) {
            g_propagate_error(error, g_steal_pointer(&pending->error));
            return false;
        }
        if (!add_cases(loader, pending->file, error)) {
            return false;
        }
    }
    g_ptr_array_set_size(loader->pending, 0);
    return true;
}

/* Loads the default corpus: the bundled cases, and the user's own folders. */
static bool load_default(Loader *loader, char *const *own_folders, GError **error) {
    bool ok = add_path(loader, loader->bundled, error);
    for (; ok && own_folders && *own_folders; own_folders++) {
        ok = add_path(loader, *own_folders, error);
    }
    return ok && load_pending(loader, error);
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
        } else if (!add_path(loader, *arguments, error)) {
            return false;
        }
    }
    return load_pending(loader, error) &&
           (words->len == 0 || load_words(loader, words, own_folders, error));
}

static char *bundled_folder(void) {
    g_autofree char *folder = bundled_path("cases");
    char *resolved = realpath(folder, NULL);
    return resolved ? resolved : g_steal_pointer(&folder);
}

static bool fill_corpus(Corpus *corpus, char *const *arguments, char *const *own_folders,
                        const Selection *selection, GError **error) {
    g_auto(Loader) loader = {.corpus = corpus,
                             .bundled = bundled_folder(),
                             .paths = g_hash_table_new(g_str_hash, g_str_equal),
                             .pending = g_ptr_array_new_with_free_func(pending_free),
                             .cases = g_hash_table_new(g_str_hash, g_str_equal)};
    if (!load_arguments(&loader, arguments, own_folders, error)) {
        return false;
    }
    if (corpus->scenarios->len == 0) {
        return set_error(error, "no case selected: no .lua file there declares one with t.case");
    }
    bool ok = selection_apply(selection, corpus->scenarios, error);
    bool narrowed = corpus->scenarios->len < loader.scenario_count;
    corpus->whole_bundle = !narrowed && g_tree_lookup(corpus->folders, loader.bundled);
    return ok;
}

Corpus *corpus_new(void) {
    Corpus *corpus = g_new0(Corpus, 1);
    corpus->scenarios = g_ptr_array_new();
    corpus->files = g_ptr_array_new_with_free_func((GDestroyNotify)case_file_free);
    corpus->folders = tree_by_text(g_free);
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
    g_tree_unref(corpus->folders);
    g_free(corpus);
}

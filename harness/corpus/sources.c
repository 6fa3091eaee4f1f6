/* Walks case folders in a steady order, and each of them once however they are linked. */
#include "corpus/sources.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "base/bounds.h"
#include "corpus/lua_host.h"
#include "support/paths.h"

static int compare_names(gconstpointer a, gconstpointer b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

GPtrArray *list_folder(const char *folder, GError **error) {
    g_autoptr(GDir) entries = g_dir_open(folder, 0, error);
    if (!entries) {
        return NULL;
    }
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; (name = g_dir_read_name(entries));) {
        if (name[0] != '.') {
            g_ptr_array_add(names, g_strdup(name));
        }
    }
    g_ptr_array_sort(names, compare_names);
    return names;
}

static char *resolve(const char *folder, GError **error) {
    char *resolved = realpath(folder, NULL);
    if (!resolved) {
        set_error(error, "cannot open %s: %s", folder, g_strerror(errno));
    }
    return resolved;
}

/* Adds the .lua files under `path` to `files`, and each folder to `folders`, unless it is there
 * already. */
static bool search_folder(const char *path, GPtrArray *files, GTree *folders, GError **error) {
    g_autofree char *folder = resolve(path, error);
    if (folder && g_tree_lookup(folders, folder)) {
        return true;
    }
    g_autoptr(GPtrArray) names = folder ? list_folder(folder, error) : NULL;
    if (!names) {
        return false;
    }
    char *kept = g_strdup(folder);
    g_tree_insert(folders, kept, kept);
    for (size_t i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        g_autofree char *entry = g_build_filename(folder, name, NULL);
        if (g_str_has_suffix(name, ".lua")) {
            g_ptr_array_add(files, g_steal_pointer(&entry));
        } else if (!g_str_equal(name, RECORDINGS_FOLDER) &&
                   g_file_test(entry, G_FILE_TEST_IS_DIR) &&
                   !search_folder(entry, files, folders, error)) {
            return false;
        }
    }
    return true;
}

bool find_case_files(const char *path, GPtrArray *files, GTree *folders, GError **error) {
    if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
        return search_folder(path, files, folders, error);
    }
    g_autofree char *written_folder = g_path_get_dirname(path);
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *folder = resolve(written_folder, error);
    if (folder) {
        g_ptr_array_add(files, g_build_filename(folder, name, NULL));
    }
    return folder != NULL;
}

static int line_at(const char *text, const char *place) {
    int line = 1;
    for (; text < place; text++) {
        line += *text == '\n';
    }
    return line;
}

char *read_case_source(const char *path, GError **error) {
    g_autofree char *shown = display_path(path);
    if (!g_utf8_validate(shown, -1, NULL)) {
        set_error(error, "%s: its path is not UTF-8; rename it", shown);
        return NULL;
    }
    struct stat status;
    if (stat(path, &status) == 0 &&
        (!S_ISREG(status.st_mode) || (size_t)status.st_size > CASE_FILE_MIB * MIB)) {
        set_error(error, "%s: a case file is a plain file of at most %d MiB", shown, CASE_FILE_MIB);
        return NULL;
    }
    g_autofree char *source = NULL;
    gsize length;
    if (!g_file_get_contents(shown, &source, &length, error)) {
        return NULL;
    }
    const char *invalid;
    if (!g_utf8_validate_len(source, length, &invalid)) {
        set_error(error, "%s:%d: this is not UTF-8 text; save the file as UTF-8", shown,
                  line_at(source, invalid));
        return NULL;
    }
    return g_steal_pointer(&source);
}

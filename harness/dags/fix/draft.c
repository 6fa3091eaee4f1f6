/* Each file is kept twice: as the bytes that were read, and as text in UTF-8 that edits work on. */
#include "dags/fix/draft.h"

#include <assert.h>
#include <errno.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "dags/fix/unified_diff.h"
#include "support/paths.h"

typedef struct {
    char *path; /* with its links resolved */
    char *bytes;
    char *encoding;
    GString *text;
    bool is_changed;
} File;

struct Draft {
    GPtrArray *roots;  /* the given paths, with their links resolved */
    GTree *files;      /* owns each File, by its own path */
    GHashTable *named; /* each path that was opened: File */
    char *const *paths;
};

static void file_free(File *file) {
    g_free(file->path);
    g_free(file->bytes);
    g_free(file->encoding);
    if (file->text) {
        g_string_free(file->text, TRUE);
    }
    g_free(file);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(File, file_free)

static int by_path(const void *a, const void *b, void *unused) {
    return strcmp(a, b);
}

Draft *draft_new(char *const *paths) {
    Draft *draft = g_new(Draft, 1);
    *draft = (Draft){g_ptr_array_new_with_free_func(free),
                     g_tree_new_full(by_path, NULL, NULL, (GDestroyNotify)file_free),
                     g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL), paths};
    for (; *paths; paths++) {
        char *root = realpath(*paths, NULL);
        if (root) {
            g_ptr_array_add(draft->roots, root);
        }
    }
    return draft;
}

void draft_free(Draft *draft) {
    g_ptr_array_unref(draft->roots);
    g_hash_table_unref(draft->named);
    g_tree_unref(draft->files);
    g_free(draft);
}

static bool is_within(const char *path, const char *root) {
    size_t length = strlen(root);
    return g_str_has_prefix(path, root) && (length == 1 || !path[length] || path[length] == '/');
}

/* A link within the given paths counts too, if its file is within the working folder. */
static bool is_given_path(const Draft *draft, const char *path, const char *real) {
    for (size_t i = 0; i < draft->roots->len; i++) {
        if (is_within(real, draft->roots->pdata[i])) {
            return true;
        }
    }
    g_autofree char *here = realpath(".", NULL);
    for (char *const *given = draft->paths; here && *given; given++) {
        g_autofree char *root = g_canonicalize_filename(*given, NULL);
        if (is_within(path, root) && is_within(real, here)) {
            return true;
        }
    }
    return false;
}

/* The encoding that a Python file declares, by a name that iconv knows. The caller frees it. */
static char *declared_encoding(const char *path, const char *bytes) {
    g_autoptr(GRegex) coding =
        g_regex_new("\\A(?:[ \\t\\f]*(?:#.*)?\\r?\\n)??[ \\t\\f]*#.*?coding[:=][ \\t]*([-\\w.]+)",
                    G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!is_python_file(path) || !g_regex_match(coding, bytes, 0, &match)) {
        return g_strdup("utf-8");
    }
    g_autofree char *declared = g_match_info_fetch(match, 1);
    g_autofree char *lower = g_ascii_strdown(g_strdelimit(declared, "_", '-'), -1);
    if (g_str_has_prefix(lower, "utf-8")) {
        return g_strdup("utf-8");
    }
    GString *name = g_string_new(lower);
    g_string_replace(name, "latin-", "latin", 1);
    return g_string_free(name, FALSE);
}

static char *encoded(const File *file, GError **error) {
    return g_convert(file->text->str, -1, file->encoding, "utf-8", NULL, NULL, error);
}

static const char *read_file(File *file) {
    g_autofree char *folder = g_path_get_dirname(file->path);
    size_t length = 0;
    GStatBuf status;
    if (g_stat(file->path, &status) != 0 || !S_ISREG(status.st_mode) ||
        !g_file_get_contents(file->path, &file->bytes, &length, NULL)) {
        return "its file can't be read";
    }
    if (!(status.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) || g_access(file->path, W_OK) != 0 ||
        g_access(folder, W_OK) != 0) {
        return "its file, or the folder of that, is read-only";
    }
    if (status.st_nlink > 1) {
        return "its file has hard links, which an atomic write would part from it";
    }
    file->encoding = declared_encoding(file->path, file->bytes);
    g_autofree char *text = g_convert(file->bytes, -1, "utf-8", file->encoding, NULL, NULL, NULL);
    file->text = g_string_new(text);
    g_autofree char *again = encoded(file, NULL);
    bool is_kept = length == strlen(file->bytes) && g_strcmp0(again, file->bytes) == 0;
    return is_kept ? NULL : "the encoding of its file can't be kept";
}

const char *draft_open(Draft *draft, const char *path) {
    if (g_hash_table_contains(draft->named, path)) {
        return NULL;
    }
    g_autofree char *real = realpath(path, NULL);
    if (!real) {
        return errno == ENOTDIR ? "its file is inside a zip archive" : "its file can't be read";
    }
    if (!is_given_path(draft, path, real)) {
        return "its file is outside the paths that were given";
    }
    if (!g_utf8_validate(path, -1, NULL)) {
        return "the name of its file is not UTF-8";
    }
    if (!g_tree_lookup(draft->files, real)) {
        g_autoptr(File) file = g_new0(File, 1);
        file->path = g_strdup(real);
        const char *obstacle = read_file(file);
        if (obstacle) {
            return obstacle;
        }
        g_tree_insert(draft->files, file->path, file);
        file = NULL;
    }
    g_hash_table_insert(draft->named, g_strdup(path), g_tree_lookup(draft->files, real));
    return NULL;
}

static File *file_at(const Draft *draft, const char *path) {
    File *file = g_hash_table_lookup(draft->named, path);
    assert(file);
    return file;
}

const char *draft_text(const Draft *draft, const char *path) {
    return file_at(draft, path)->text->str;
}

static int by_place(const void *left, const void *right) {
    const Edit *a = left;
    const Edit *b = right;
    int order = location_compare(a->range.start, b->range.start);
    order = order ? order : location_compare(a->range.end, b->range.end);
    return order ? order : strcmp(a->replacement, b->replacement);
}

bool draft_edits_clash(const Draft *draft, const Edit *a, const Edit *b) {
    bool meet = location_compare(a->range.start, b->range.start) == 0 ||
                (location_compare(a->range.start, b->range.end) < 0 &&
                 location_compare(b->range.start, a->range.end) < 0);
    return meet && by_place(a, b) != 0 &&
           file_at(draft, a->range.start.file) == file_at(draft, b->range.start.file);
}

/* A place in a text, which only moves forward. */
typedef struct {
    const char *next;
    Location at;
} Cursor;

/* As in Python, a line ends in \n, \r\n or \r. */
static Text line_end_from(const char *next) {
    next += strcspn(next, "\r\n");
    return (Text){next, g_str_has_prefix(next, "\r\n") ? 2 : *next != '\0'};
}

static void move_to(Cursor *cursor, Location goal) {
    while (cursor->at.line < goal.line && *cursor->next) {
        Text end = line_end_from(cursor->next);
        *cursor = (Cursor){end.data + end.length, {NULL, cursor->at.line + 1, 1}};
    }
    for (; cursor->at.column < goal.column && *cursor->next; cursor->at.column++) {
        cursor->next = g_utf8_next_char(cursor->next);
    }
}

static void append_replacement(GString *out, const char *replacement, Text line_end) {
    for (; *replacement; replacement++) {
        if (*replacement == '\n' && line_end.length) {
            g_string_append_len(out, line_end.data, (gssize)line_end.length);
        } else {
            g_string_append_c(out, *replacement);
        }
    }
}

/* The file's text after those of the edits that are its own; or NULL if none is. */
static GString *edited_text(const Draft *draft, const File *file, const GArray *edits) {
    g_autoptr(GArray) own = g_array_new(FALSE, FALSE, sizeof(Edit));
    for (size_t i = 0; edits && i < edits->len; i++) {
        const Edit *edit = &g_array_index(edits, Edit, i);
        if (file_at(draft, edit->range.start.file) == file) {
            g_array_append_vals(own, edit, 1);
        }
    }
    if (own->len == 0) {
        return NULL;
    }
    g_array_sort(own, by_place);
    GString *out = g_string_new(NULL);
    const char *copied = file->text->str;
    Cursor cursor = {without_bom(text_of(copied)).data, {NULL, 1, 1}};
    for (size_t i = 0; i < own->len; i++) {
        const Edit *edit = &g_array_index(own, Edit, i);
        if (i > 0 && by_place(edit - 1, edit) == 0) {
            continue;
        }
        move_to(&cursor, edit->range.start);
        g_string_append_len(out, copied, cursor.next - copied);
        append_replacement(out, edit->replacement, line_end_from(cursor.next));
        move_to(&cursor, edit->range.end);
        copied = cursor.next;
    }
    return g_string_append(out, copied);
}

Overlay *draft_overlay(const Draft *draft, const GArray *edits) {
    Overlay *overlay = overlay_new();
    GHashTableIter each;
    g_hash_table_iter_init(&each, draft->named);
    for (void *path, *named; g_hash_table_iter_next(&each, &path, &named);) {
        const File *file = named;
        g_autoptr(GString) edited = edited_text(draft, file, edits);
        if (edited || file->is_changed) {
            overlay_set(overlay, path, text_of(edited ? edited->str : file->text->str), NULL);
        }
    }
    return overlay;
}

void draft_apply(Draft *draft, const GArray *edits) {
    for (GTreeNode *node = g_tree_node_first(draft->files); node; node = g_tree_node_next(node)) {
        File *file = g_tree_node_value(node);
        GString *edited = edited_text(draft, file, edits);
        if (edited) {
            g_string_free(file->text, TRUE);
            file->text = edited;
            file->is_changed = true;
        }
    }
}

/* A new array that borrows the changed files, in the order of their paths. */
static GPtrArray *changed_files(const Draft *draft) {
    GPtrArray *changed = g_ptr_array_new();
    for (GTreeNode *node = g_tree_node_first(draft->files); node; node = g_tree_node_next(node)) {
        File *file = g_tree_node_value(node);
        if (file->is_changed) {
            g_ptr_array_add(changed, file);
        }
    }
    return changed;
}

size_t draft_changed_files(const Draft *draft) {
    g_autoptr(GPtrArray) changed = changed_files(draft);
    return changed->len;
}

bool draft_append_diff(const Draft *draft, GString *out, GError **error) {
    g_autoptr(GPtrArray) changed = changed_files(draft);
    for (size_t i = 0; i < changed->len; i++) {
        const File *file = changed->pdata[i];
        g_autofree char *bytes = encoded(file, error);
        if (!bytes) {
            return false;
        }
        g_autofree char *name = display_path(file->path);
        append_unified_diff(out, name, file->bytes, bytes);
    }
    return true;
}

static bool is_as_read(const File *file, GError **error) {
    g_autofree char *bytes = NULL;
    size_t length = 0;
    if (!g_file_get_contents(file->path, &bytes, &length, error)) {
        return false;
    }
    return text_is((Text){bytes, length}, file->bytes) ||
           set_error(error, "%s has changed since it was read, so no file was written; run again",
                     file->path);
}

static bool replace(const File *file, const char *bytes, GError **error) {
    return write_file(file->path, bytes, strlen(bytes), error);
}

bool draft_write(const Draft *draft, GError **error) {
    g_autoptr(GPtrArray) changed = changed_files(draft);
    for (size_t i = 0; i < changed->len; i++) {
        if (!is_as_read(changed->pdata[i], error)) {
            return false;
        }
    }
    for (size_t i = 0; i < changed->len; i++) {
        g_autofree char *bytes = encoded(changed->pdata[i], error);
        if (!bytes || !replace(changed->pdata[i], bytes, error)) {
            /* The edits were proved together, so take back those that have been made. */
            while (i-- > 0) {
                const File *written = changed->pdata[i];
                replace(written, written->bytes, NULL);
            }
            return false;
        }
    }
    return true;
}

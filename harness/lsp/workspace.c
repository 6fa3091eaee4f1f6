/* Holds the open documents, and decides when each is read: for a request at once, and otherwise in
 * short pieces of work, the document that was last edited first. */
#include "lsp/workspace.h"

enum { LULL_MICROSECONDS = 30000 };

struct Workspace {
    ProjectBasis basis;
    GStrv roots;
    GHashTable *entries;  /* path: Entry */
    GHashTable *sections; /* the path of a configuration, or "": Section */
    GHashTable *files;    /* path: Document, of closed files that the present request has needed */
    json_t *notes;
    GQueue due;           /* the entries whose diagnostics may have changed, latest edit first */
    bool is_first_urgent; /* it was edited itself */
    gint64 lull;          /* all other work waits until then, since more typing may follow */
    Stamps *configs;      /* the files that are, or could become, a configuration */
};

static void section_free(Section *section) {
    users_free(section->users);
    project_free(section->project);
    g_free(section);
}

static GHashTable *table_of(void *free_value) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_value);
}

Workspace *workspace_new(ServerOptions options, Client *client, GStrv roots) {
    Workspace *workspace = g_new(Workspace, 1);
    *workspace = (Workspace){{options, NULL, client, overlay_new()},
                             roots,
                             table_of(entry_free),
                             table_of(section_free),
                             table_of(document_free),
                             json_object(),
                             .configs = stamps_new(NULL)};
    return workspace;
}

void workspace_free(Workspace *workspace) {
    g_queue_clear(&workspace->due);
    g_hash_table_unref(workspace->entries);
    g_hash_table_unref(workspace->sections);
    g_hash_table_unref(workspace->files);
    overlay_free(workspace->basis.overlay);
    json_decref(workspace->basis.settings);
    stamps_free(workspace->configs);
    json_decref(workspace->notes);
    g_strfreev(workspace->roots);
    g_free(workspace);
}

static Entry *entry_at(const Workspace *workspace, const char *path) {
    return g_hash_table_lookup(workspace->entries, path);
}

/* The caller frees the list. */
static GList *all_entries(const Workspace *workspace) {
    return g_hash_table_get_values(workspace->entries);
}

/* Any entry may depend on what has changed. `first` may be NULL. */
static void mark_all_due(Workspace *workspace, Entry *first) {
    g_autoptr(GList) entries = all_entries(workspace);
    g_queue_clear(&workspace->due);
    for (const GList *one = entries; one; one = one->next) {
        g_queue_push_nth(&workspace->due, one->data, one->data == first ? 0 : -1);
    }
    workspace->is_first_urgent = first != NULL;
}

/* NULL if there can be no project. */
static Section *section_for(Workspace *workspace, const char *path) {
    g_autofree char *config = project_config_path(&workspace->basis, path, workspace->configs);
    const char *key = config ? config : "";
    Section *section = g_hash_table_lookup(workspace->sections, key);
    Project *project = section ? NULL : project_new(&workspace->basis, config);
    if (project) {
        section = g_new(Section, 1);
        *section = (Section){project, users_new(project)};
        g_hash_table_insert(workspace->sections, g_strdup(key), section);
    }
    return section;
}

/* The innermost of the editor's folders that has the file, or NULL. */
static const char *root_of(const Workspace *workspace, const char *path) {
    const char *found = NULL;
    for (char *const *root = workspace->roots; *root; root++) {
        bool has_file = g_str_has_prefix(path, *root) && path[strlen(*root)] == '/';
        if (has_file && (!found || strlen(*root) > strlen(found))) {
            found = *root;
        }
    }
    return found;
}

static void take_edits(Workspace *workspace) {
    g_autoptr(GList) entries = all_entries(workspace);
    for (const GList *one = entries; one; one = one->next) {
        Entry *entry = one->data;
        if (entry->is_edited && !entry->section) {
            entry->section = section_for(workspace, entry->document->path);
        }
        if (entry->is_edited) {
            entry_take_edit(entry);
        }
    }
}

/* Examines one more DAG file. After the last, any entry may have new users. */
static bool continue_search(Workspace *workspace, const Section *section) {
    if (!section || !users_continue(section->users)) {
        return false;
    }
    if (!users_are_pending(section->users)) {
        mark_all_due(workspace, NULL);
    }
    return true;
}

bool workspace_read(Workspace *workspace, const Document *document, Reading *reading) {
    Entry *entry = entry_at(workspace, document->path);
    take_edits(workspace);
    if (!entry->section) {
        return false;
    }
    while (entry_awaits_users(entry)) {
        continue_search(workspace, entry->section);
    }
    entry_update_analysis(entry);
    if (!entry->analysis) {
        return false;
    }
    *reading = entry_reading(entry);
    return true;
}

static bool is_edited_only_at(Workspace *workspace, const Entry *entry, size_t offset) {
    g_autoptr(GList) entries = all_entries(workspace);
    for (const GList *one = entries; one; one = one->next) {
        if (one->data != entry && ((Entry *)one->data)->is_edited) {
            return false;
        }
    }
    return entry_differs_only_at(entry, offset);
}

bool workspace_glance(Workspace *workspace, const Document *document, size_t offset,
                      Reading *reading) {
    const Entry *entry = entry_at(workspace, document->path);
    if (!entry->is_edited || !entry_has_dags(entry) ||
        !is_edited_only_at(workspace, entry, offset)) {
        return workspace_read(workspace, document, reading);
    }
    *reading = entry_reading(entry);
    return true;
}

json_t *workspace_notes(Workspace *workspace) {
    return workspace->notes;
}

static bool search_in_background(Workspace *workspace) {
    g_autoptr(GList) entries = all_entries(workspace);
    for (const GList *one = entries; one; one = one->next) {
        Entry *entry = one->data;
        if (entry->section && entry->needs_search) {
            entry_search(entry);
            g_queue_push_tail(&workspace->due, entry);
            return true;
        }
    }
    for (const GList *one = entries; one; one = one->next) {
        if (continue_search(workspace, ((Entry *)one->data)->section)) {
            return true;
        }
    }
    return false;
}

gint64 workspace_lull(const Workspace *workspace) {
    return workspace->lull;
}

bool workspace_work(Workspace *workspace, const Document **due) {
    if (!workspace->is_first_urgent && g_get_monotonic_time() < workspace->lull) {
        return false;
    }
    Entry *entry = g_queue_pop_head(&workspace->due);
    if (!entry) {
        return search_in_background(workspace);
    }
    take_edits(workspace);
    if (workspace->is_first_urgent) { /* from now, however long the reading took */
        workspace->lull = g_get_monotonic_time() + LULL_MICROSECONDS;
        workspace->is_first_urgent = false;
    }
    *due = entry_awaits_users(entry) ? NULL : entry->document;
    return true;
}

void workspace_release_files(Workspace *workspace) {
    g_hash_table_remove_all(workspace->files);
}

char *workspace_path(const Workspace *workspace, const char *uri, const char *language) {
    static const struct {
        const char *languages, *extension;
    } KINDS[] = {{"python", "py"}, {"sql", "sql"}, {"shellscript sh bash", "sh"}, {"yaml", "yaml"}};
    /* VS Code's spelling, and Neovim's. */
    if (!uri || !(g_str_has_prefix(uri, "untitled:") || g_str_equal(uri, "file://"))) {
        return path_of_uri(uri);
    }
    for (size_t i = 0; language && i < COUNT_OF(KINDS); i++) {
        if (text_is_one_of(text_of(language), KINDS[i].languages)) {
            g_autofree char *name =
                g_strdup_printf("untitled-%x.%s", g_str_hash(uri), KINDS[i].extension);
            return g_build_filename(*workspace->roots ? *workspace->roots : "/untitled", name,
                                    NULL);
        }
    }
    return NULL;
}

static gboolean has_uri(void *path, void *entry, void *uri) {
    return g_strcmp0(((Entry *)entry)->document->uri, uri) == 0;
}

const Document *workspace_document(const Workspace *workspace, const char *uri) {
    g_autofree char *path = path_of_uri(uri);
    const Entry *entry = path ? entry_at(workspace, path)
                              : g_hash_table_find(workspace->entries, has_uri, (void *)uri);
    return entry ? entry->document : NULL;
}

const Document *workspace_file(Workspace *workspace, const char *path) {
    const Entry *entry = entry_at(workspace, path);
    if (entry) {
        return entry->document;
    }
    Document *file = g_hash_table_lookup(workspace->files, path);
    if (!file) {
        file = document_read(path, workspace->basis.client->encoding);
        g_hash_table_insert(workspace->files, g_strdup(path), file);
    }
    return file;
}

ByteRange workspace_bytes(Workspace *workspace, Range range) {
    const Entry *entry = entry_at(workspace, range.start.file);
    const Document *source = entry ? entry->source : workspace_file(workspace, range.start.file);
    ByteRange bytes = document_bytes(source, range);
    if (!entry || g_string_equal(source->text, entry->document->text)) {
        return bytes;
    }
    Difference difference = document_difference(source, entry->document);
    return (ByteRange){difference_carry(difference, bytes.start),
                       difference_carry(difference, bytes.end)};
}

void workspace_open(Workspace *workspace, Document *document) {
    Entry *entry =
        entry_new(document, root_of(workspace, document->path), workspace->basis.overlay);
    g_hash_table_insert(workspace->entries, g_strdup(document->path), entry);
    mark_all_due(workspace, entry);
}

bool workspace_change(Workspace *workspace, const Document *document, const json_t *changes,
                      json_int_t version) {
    Entry *entry = entry_at(workspace, document->path);
    bool is_valid = json_is_array(changes);
    for (size_t i = 0; i < json_array_size(changes); i++) {
        is_valid &= document_change(entry->document, json_array_get(changes, i));
    }
    entry->document->version = version;
    entry->is_edited = true;
    mark_all_due(workspace, entry);
    return is_valid;
}

void workspace_close(Workspace *workspace, const Document *document) {
    g_autofree char *path = g_strdup(document->path);
    const Entry *entry = entry_at(workspace, path);
    if (entry->section) {
        users_forget(entry->section->users, path);
    }
    overlay_remove(workspace->basis.overlay, path);
    g_hash_table_remove(workspace->entries, path);
    mark_all_due(workspace, NULL);
}

static void start_afresh(Workspace *workspace) {
    g_autoptr(GList) entries = all_entries(workspace);
    for (const GList *one = entries; one; one = one->next) {
        entry_forget(one->data);
    }
    g_hash_table_remove_all(workspace->sections);
    stamps_free(workspace->configs);
    workspace->configs = stamps_new(NULL);
    mark_all_due(workspace, NULL);
}

void workspace_configure(Workspace *workspace, json_t *settings) {
    if (!json_equal(workspace->basis.settings, settings)) {
        json_decref(workspace->basis.settings);
        workspace->basis.settings = json_incref(settings);
        start_afresh(workspace);
    }
}

void workspace_check_disk(Workspace *workspace, bool is_certain) {
    if (!stamps_hold(workspace->configs)) {
        start_afresh(workspace);
        return;
    }
    g_autoptr(GList) entries = all_entries(workspace);
    for (const GList *one = entries; one && is_certain; one = one->next) {
        Entry *entry = one->data;
        entry->needs_search = true;
        entry->is_edited |= entry->section && entry->section->project->is_stalled;
    }
    mark_all_due(workspace, NULL);
}

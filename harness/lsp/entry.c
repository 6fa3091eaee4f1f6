/* Keeps one document's analysis up to date, with as little reading as will do.
 *
 * The overlay holds the last text of each document that could be parsed, or be mended until it
 * could. So a half-typed module costs the files that import it nothing. */
#include "lsp/entry.h"

Entry *entry_new(Document *document, const char *root, Overlay *overlay) {
    Entry *entry = g_new(Entry, 1);
    /* The saved file is the last good text of one that is half-typed when it is opened. */
    *entry = (Entry){document, document_read(document->path, document->encoding), root, overlay,
                     .is_edited = true};
    return entry;
}

void entry_forget(Entry *entry) {
    g_clear_pointer(&entry->analysis, analysis_free);
    g_clear_pointer(&entry->failure, analysis_free);
    *entry =
        (Entry){entry->document, entry->source, entry->root, entry->overlay, .is_edited = true};
}

void entry_free(Entry *entry) {
    entry_forget(entry);
    document_free(entry->document);
    document_free(entry->source);
    g_free(entry);
}

bool entry_has_dags(const Entry *entry) {
    return entry->analysis && entry->analysis->folder->dag_count > 0;
}

/* Whether the reader is given the file, as it may make DAGs. Any other can only be a template. */
static bool is_for_reader(const char *path) {
    return is_python_file(path) || is_data_file(path);
}

static LintSubject subject_of(const Entry *entry) {
    return (LintSubject){entry->document->path, entry->root, entry->is_near_dags};
}

static void give_to_overlay(Entry *entry, const Document *document) {
    overlay_set(entry->overlay, document->path, document_text(document), NULL);
}

/* Makes a copy of `text` the entry's source. */
static void keep_source(Entry *entry, const Document *text) {
    document_free(entry->source);
    entry->source = document_copy(text);
}

/* Reads a text of the entry's file by itself, which shows what it uses, and keeps it if it can be
 * parsed. If it cannot, the caller gets the analysis that says why. */
static Analysis *read_alone(Entry *entry, const Document *text) {
    give_to_overlay(entry, text);
    Analysis *alone =
        analysis_new(entry->section->project, json_pack("[s]", text->path), subject_of(entry));
    if (!alone || analysis_failed_on(alone, text->path)) {
        give_to_overlay(entry, entry->source);
        return alone;
    }
    users_note(entry->section->users, text->path, alone);
    g_clear_pointer(&entry->analysis, analysis_free);
    entry->analysis = alone;
    keep_source(entry, text);
    return NULL;
}

/* Reads a half-typed file as it would be with its open string and brackets closed. */
static void read_mended(Entry *entry) {
    const Document *document = entry->document;
    bool is_last_resort = !entry_has_dags(entry);
    g_autoptr(json_t) answer =
        project_ask(entry->section->project,
                    json_pack("{ss ss% sb}", "mend", document->path, "text", document->text->str,
                              document->text->len, "last_resort", is_last_resort));
    const json_t *text = json_object_get(answer, "text");
    if (json_is_string(text)) {
        g_autoptr(Document) mended =
            document_new(document->uri, document->path, json_text(text), document->encoding);
        Analysis *failure = read_alone(entry, mended);
        g_clear_pointer(&failure, analysis_free);
    }
}

void entry_take_edit(Entry *entry) {
    const Document *document = entry->document;
    entry->is_edited = false;
    if (!entry->section) {
        return;
    }
    entry->section->project->is_stalled = false;
    if (!is_for_reader(document->path)) {
        give_to_overlay(entry, document);
        keep_source(entry, document);
        return;
    }
    g_clear_pointer(&entry->failure, analysis_free);
    entry->failure = read_alone(entry, document);
    if (entry->failure) {
        read_mended(entry);
    }
}

bool entry_differs_only_at(const Entry *entry, size_t offset) {
    const Document *document = entry->document;
    ByteRange line = document_line(document, document_position(document, offset).line);
    Difference changed = document_difference(entry->source, document);
    Text removed =
        text_slice(document_text(entry->source), changed.before.start, changed.before.end);
    return line.start <= changed.after.start && changed.after.end <= line.end &&
           !text_has_byte(removed, '\n');
}

void entry_search(Entry *entry) {
    entry->is_near_dags = users_search(entry->section->users, entry->document->path);
    entry->is_searched = !entry->section->project->is_stalled;
    entry->needs_search = false;
}

/* The files to read for the entry, as a new array. */
static json_t *paths_for(Entry *entry) {
    const char *path = entry->document->path;
    if (!entry->is_searched) {
        entry_search(entry);
    }
    json_t *paths = is_for_reader(path) ? json_pack("[s]", path) : json_array();
    users_append(entry->section->users, path, paths);
    return paths;
}

bool entry_awaits_users(Entry *entry) {
    const Document *document = entry->document;
    if (!entry->section || is_python_file(document->path) ||
        !text_has(document_text(document), "{") || entry_has_dags(entry)) {
        return false;
    }
    g_autoptr(json_t) paths = paths_for(entry);
    return json_array_size(paths) == is_for_reader(document->path) &&
           users_are_pending(entry->section->users);
}

void entry_update_analysis(Entry *entry) {
    g_autoptr(json_t) paths = paths_for(entry);
    Project *project = entry->section->project;
    Analysis *old = entry->analysis;
    if (old && json_equal(old->paths, paths) && stamps_hold(old->read)) {
        if (!stamps_hold(old->linted)) {
            analysis_lint(old, project, subject_of(entry));
        }
        return;
    }
    Analysis *new = analysis_new(project, g_steal_pointer(&paths), subject_of(entry));
    if (new) {
        g_clear_pointer(&entry->analysis, analysis_free);
        entry->analysis = new;
    }
}

Reading entry_reading(const Entry *entry) {
    return (Reading){entry->analysis->folder, &entry->section->project->lint,
                     entry->analysis->findings, entry->source,
                     entry->failure ? entry->failure->findings : NULL};
}

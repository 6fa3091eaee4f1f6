/* Reads and writes a recording. It has a header line, then a line for each case in the order of
 * their slugs:
 *
 *     {"case": SLUG, PATH: [HASH, INDEX OF EACH VARIANT'S ANSWER...]..., "answers": [...]}
 *
 * A line is checked when it is read, so nothing else needs to doubt one. */
#include "judge/recording/file.h"

#include <assert.h>
#include <errno.h>
#include <stdio.h>

#include "corpus/sources.h"
#include "support/json_parse.h"
#include "support/lock.h"
#include "support/paths.h"
#include "support/tree.h"

unsigned variant_count(const Case *item) {
    return item->dateless ? VARIANT_COUNT : VARIANT_NULL_LOGICAL_DATE;
}

static bool has_family_recordings(const char *shared, const char *family) {
    g_autoptr(GPtrArray) versions = list_folder(shared, NULL);
    for (size_t i = 0; versions && i < versions->len; i++) {
        g_autofree char *folder = g_build_filename(shared, versions->pdata[i], family, NULL);
        if (g_file_test(folder, G_FILE_TEST_IS_DIR)) {
            return true;
        }
    }
    return false;
}

/* A folder's own `recordings` wins. Without one, a family shares its parent's: a folder in `cases`,
 * or one whose recordings are there already. How the command line named it makes no difference. */
char *recording_folder(const char *case_folder, const char *version) {
    g_autofree char *own = g_build_filename(case_folder, RECORDINGS_FOLDER, NULL);
    g_autofree char *family = g_path_get_basename(case_folder);
    g_autofree char *parent = g_path_get_dirname(case_folder);
    g_autofree char *shared = g_build_filename(parent, RECORDINGS_FOLDER, NULL);
    bool is_family = !g_file_test(own, G_FILE_TEST_IS_DIR) &&
                     (g_str_has_suffix(parent, "/cases") || has_family_recordings(shared, family));
    return is_family ? g_build_filename(shared, version, family, NULL)
                     : g_build_filename(own, version, NULL);
}

char *recording_path(const CaseFile *file, const char *version) {
    g_autofree char *case_folder = g_path_get_dirname(file->path);
    g_autofree char *folder = recording_folder(case_folder, version);
    g_autofree char *name = g_path_get_basename(file->path);
    size_t stem = strlen(name) - (g_str_has_suffix(name, ".lua") ? strlen(".lua") : 0);
    return g_strdup_printf("%s/%.*s.jsonl", folder, (int)stem, name);
}

static bool marks_are_sound(const json_t *marks, const json_t *fields) {
    json_int_t reached = 0;
    for (size_t i = 0; i < 2 * json_array_size(marks); i++) {
        const json_t *offset = json_array_get(json_array_get(marks, i / 2), i % 2);
        if (!json_is_integer(offset) || json_integer_value(offset) < reached) {
            return false;
        }
        reached = json_integer_value(offset);
    }
    return (size_t)reached <= json_text(json_object_get(fields, "bash_command")).length;
}

bool answer_is_sound(const json_t *answer) {
    if (!json_member_string(answer, "state")) {
        return json_member_string(answer, "unsupported");
    }
    const char *backend;
    json_t *alternative;
    json_object_foreach(json_object_get(answer, "alternatives"), backend, alternative) {
        if (!json_member_string(alternative, "state") || !answer_is_sound(alternative)) {
            return false;
        }
    }
    const json_t *fields = json_object_get(answer, "fields");
    const json_t *marks = json_object_get(answer, "marks");
    return (json_is_object(fields) ||
            json_member_string(json_object_get(answer, "error"), "type")) &&
           (!marks || marks_are_sound(marks, fields));
}

static RecordedCase *recorded_case_new(const char *slug, const json_t *answers) {
    size_t count = json_array_size(answers);
    RecordedCase *recorded = g_rc_box_alloc0(sizeof *recorded + count * sizeof(Observation));
    recorded->slug = g_strdup(slug);
    recorded->answer_count = count;
    for (size_t i = 0; i < count; i++) {
        recorded->answers[i] = observation_read(json_incref(json_array_get(answers, i)));
    }
    return recorded;
}

static void recorded_case_clear(void *pointer) {
    RecordedCase *recorded = pointer;
    for (size_t i = 0; i < recorded->answer_count; i++) {
        json_decref(recorded->answers[i].json);
    }
    for (int path = 0; path < PATH_COUNT; path++) {
        g_free(recorded->paths[path].hash);
    }
    g_free(recorded->slug);
}

static void recorded_case_release(void *recorded) {
    g_rc_box_release_full(recorded, recorded_case_clear);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RecordedCase, recorded_case_release)

/* Takes over the caller's reference. */
static void add_case(RecordingFile *file, RecordedCase *recorded) {
    g_tree_replace(file->cases, recorded->slug, recorded);
}

static bool read_row(const json_t *row, size_t answer_count, RecordedPath *path) {
    path->hash = g_strdup(json_string_value(json_array_get(row, 0)));
    if (!path->hash || json_array_size(row) > 1 + VARIANT_COUNT) {
        return false;
    }
    for (size_t i = 1; i < json_array_size(row); i++) {
        const json_t *index = json_array_get(row, i);
        if (!json_is_integer(index) || (size_t)json_integer_value(index) >= answer_count) {
            return false;
        }
        path->answer_index[path->variant_count++] = (unsigned)json_integer_value(index);
    }
    return true;
}

/* NULL if the line is not sound. */
static RecordedCase *read_case(const json_t *line) {
    const char *slug = json_member_string(line, "case");
    if (!slug) {
        return NULL;
    }
    g_autoptr(RecordedCase) recorded = recorded_case_new(slug, json_object_get(line, "answers"));
    for (size_t i = 0; i < recorded->answer_count; i++) {
        if (!answer_is_sound(recorded->answers[i].json)) {
            return NULL;
        }
    }
    for (int path = 0; path < PATH_COUNT; path++) {
        const json_t *row = json_object_get(line, case_path_name(path));
        if (row && !read_row(row, recorded->answer_count, &recorded->paths[path])) {
            return NULL;
        }
    }
    return g_steal_pointer(&recorded);
}

/* Gives what is wrong with the line, or NULL. */
static const char *read_line(RecordingFile *file, Text text) {
    g_autoptr(json_t) line = json_parse(text);
    if (!file->versions) {
        json_int_t format = json_integer_value(json_object_get(line, "format"));
        file->too_new = format > RECORDING_FORMAT;
        file->versions = json_incref(json_object_get(line, "versions"));
        return format == RECORDING_FORMAT && file->versions ? NULL : "not a recording's header";
    }
    g_autoptr(RecordedCase) recorded = read_case(line);
    if (!recorded) {
        return "not a recorded case";
    }
    if (g_tree_lookup(file->cases, recorded->slug)) {
        return "this case is recorded twice";
    }
    add_case(file, g_steal_pointer(&recorded));
    return NULL;
}

static void mark_damaged(RecordingFile *file, size_t line, const char *problem) {
    g_autofree char *shown = display_path(file->path);
    if (file->too_new) {
        file->damage = g_strdup_printf(
            "%s:1: a later airpact wrote this recording; upgrade to read it", shown);
    } else {
        file->damage = g_strdup_printf("%s:%zu: %s; restore the file, or make it anew with "
                                       "'airpact record --all' and its case file",
                                       shown, line, problem);
    }
    g_tree_remove_all(file->cases);
    g_clear_pointer(&file->versions, json_decref);
}

static void read_lines(RecordingFile *file, Text text) {
    for (size_t start = 0, line = 1; start < text.length && !file->damage; line++) {
        size_t end = MIN(text_find(text, TEXT("\n"), start), text.length);
        bool blank = start + strspn(text.data + start, " \t\r") >= end;
        const char *problem = blank ? NULL : read_line(file, text_slice(text, start, end));
        if (problem) {
            mark_damaged(file, line, problem);
        }
        start = end + 1;
    }
}

RecordingFile *recording_file_read(const char *path) {
    RecordingFile *file = g_new0(RecordingFile, 1);
    file->path = g_strdup(path);
    file->cases = tree_by_text(recorded_case_release);
    g_autofree char *bytes = NULL;
    gsize length;
    g_autoptr(GError) error = NULL;
    if (g_file_get_contents(path, &bytes, &length, &error)) {
        read_lines(file, without_bom((Text){bytes, length}));
    } else if (g_file_test(path, G_FILE_TEST_EXISTS)) {
        file->damage = g_strdup(error->message);
    }
    file->versions_as_read = json_incref(file->versions);
    file->edited = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return file;
}

void recording_file_free(RecordingFile *file) {
    g_free(file->path);
    json_decref(file->versions);
    g_tree_unref(file->cases);
    json_decref(file->versions_as_read);
    g_hash_table_unref(file->edited);
    g_free(file->damage);
    g_free(file);
}

RecordingStatus recording_file_answer(const RecordingFile *file, const CaseScenario *scenario,
                                      unsigned variant, const Observation **answer) {
    const RecordedCase *recorded = g_tree_lookup(file->cases, case_slug(scenario->owner));
    if (!recorded || !recorded->paths[scenario->path].hash) {
        return RECORDING_MISSING;
    }
    const RecordedPath *path = &recorded->paths[scenario->path];
    if (path->variant_count != variant_count(scenario->owner) ||
        !g_str_equal(path->hash, scenario->hash)) {
        return RECORDING_STALE;
    }
    /* A run with a date has no variants for a null one, which would change nothing. */
    unsigned index = path->answer_index[variant % path->variant_count];
    assert(index < recorded->answer_count);
    *answer = &recorded->answers[index];
    return RECORDING_FOUND;
}

RecordingStatus recording_file_status(const RecordingFile *file, const Case *item) {
    const RecordedCase *recorded = g_tree_lookup(file->cases, case_slug(item));
    if (!recorded) {
        return RECORDING_MISSING;
    }
    size_t rows = 0;
    for (int path = 0; path < PATH_COUNT; path++) {
        rows += recorded->paths[path].hash != NULL;
    }
    bool current = rows == item->scenario_count;
    for (size_t i = 0; current && i < item->scenario_count; i++) {
        const Observation *answer;
        current = recording_file_answer(file, &item->scenarios[i], 0, &answer) == RECORDING_FOUND;
    }
    return current ? RECORDING_FOUND : RECORDING_STALE;
}

/* The place of `answer` among `answers`, to which it is added if it is new. They are compared as
 * text, since json_equal overlooks the order of keys and the sign of zero. */
static size_t index_of_answer(json_t *answers, json_t *answer) {
    g_autofree char *wanted = json_to_string(answer);
    for (size_t i = 0; i < json_array_size(answers); i++) {
        g_autofree char *stored = json_to_string(json_array_get(answers, i));
        if (g_str_equal(stored, wanted)) {
            return i;
        }
    }
    json_array_append(answers, answer);
    return json_array_size(answers) - 1;
}

void recording_file_put(RecordingFile *file, const Case *item, AnswerTable answers) {
    g_autoptr(json_t) distinct = json_array();
    RecordedPath paths[PATH_COUNT] = {{NULL}};
    for (size_t i = 0; i < item->scenario_count; i++) {
        RecordedPath *path = &paths[item->scenarios[i].path];
        path->hash = g_strdup(item->scenarios[i].hash);
        path->variant_count = variant_count(item);
        for (unsigned variant = 0; variant < path->variant_count; variant++) {
            path->answer_index[variant] = (unsigned)index_of_answer(distinct, answers[i][variant]);
        }
    }
    RecordedCase *recorded = recorded_case_new(case_slug(item), distinct);
    memcpy(recorded->paths, paths, sizeof paths);
    add_case(file, recorded);
    g_hash_table_add(file->edited, g_strdup(recorded->slug));
}

void recording_file_remove(RecordingFile *file, const char *slug) {
    g_hash_table_add(file->edited, g_strdup(slug));
    g_tree_remove(file->cases, slug);
}

static json_t *row_json(const RecordedPath *path) {
    json_t *row = json_pack("[s]", path->hash);
    for (unsigned variant = 0; variant < path->variant_count; variant++) {
        json_array_append_new(row, json_integer(path->answer_index[variant]));
    }
    return row;
}

static gboolean append_case(void *slug, void *pointer, void *out) {
    const RecordedCase *recorded = pointer;
    g_autoptr(json_t) line = json_pack("{ss}", "case", slug);
    for (int path = 0; path < PATH_COUNT; path++) {
        if (recorded->paths[path].hash) {
            json_object_set_new(line, case_path_name(path), row_json(&recorded->paths[path]));
        }
    }
    json_t *answers = json_array();
    for (size_t i = 0; i < recorded->answer_count; i++) {
        json_array_append(answers, recorded->answers[i].json);
    }
    json_object_set_new(line, "answers", answers);
    append_json(out, line);
    g_string_append_c(out, '\n');
    return FALSE;
}

static bool replace_file(const RecordingFile *file, GError **error) {
    if (g_tree_nnodes(file->cases) == 0) {
        if (remove(file->path) != 0 && errno != ENOENT) {
            return set_error(error, "cannot delete %s: %s", file->path, g_strerror(errno));
        }
        return true;
    }
    g_autoptr(json_t) header =
        json_pack("{si sO}", "format", RECORDING_FORMAT, "versions", file->versions);
    g_autoptr(GString) text = g_string_new(NULL);
    append_json(text, header);
    g_string_append_c(text, '\n');
    g_tree_foreach(file->cases, append_case, text);
    return write_file(file->path, text->str, text->len, error);
}

/* One header can't be true of answers from two releases. */
static bool can_take_edits(const RecordingFile *current, const RecordingFile *edited,
                           GError **error) {
    if (current->damage && !edited->damage) {
        return set_error(error, "%s", current->damage);
    }
    if (!current->versions || json_equal(current->versions, edited->versions) ||
        json_equal(current->versions, edited->versions_as_read)) {
        return true;
    }
    g_autofree char *shown = display_path(current->path);
    return set_error(error, "%s was recorded from another release meanwhile; record again", shown);
}

bool recording_file_write(const RecordingFile *file, GError **error) {
    g_auto(FileLock) lock = lock_file(file->path, error);
    g_autoptr(RecordingFile) current = lock == NO_LOCK ? NULL : recording_file_read(file->path);
    if (!current || !can_take_edits(current, file, error)) {
        return false;
    }
    json_decref(current->versions);
    current->versions = json_incref(file->versions);
    g_autoptr(GList) slugs = g_hash_table_get_keys(file->edited);
    for (const GList *slug = slugs; slug; slug = slug->next) {
        RecordedCase *recorded = g_tree_lookup(file->cases, slug->data);
        if (recorded) {
            add_case(current, g_rc_box_acquire(recorded));
        } else {
            g_tree_remove(current->cases, slug->data);
        }
    }
    return replace_file(current, error);
}

/* A header line, then a line for each case in the order of their slugs:
 *
 *     {"case": SLUG, PATH: [HASH, INDEX OF EACH VARIANT'S ANSWER...]..., "answers": [...]}
 *
 * A line is checked when it is read, so nothing else needs to doubt one. */
#include "judge/recording/file.h"

#include <errno.h>
#include <stdio.h>

#include "corpus/sources.h"
#include "support/json.h"
#include "support/lock.h"
#include "support/paths.h"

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

/* It depends only on where the cases are, never on how the command line named them. */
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
    const json_t *fields = json_object_get(answer, "fields");
    const json_t *marks = json_object_get(answer, "marks");
    return (json_is_object(fields) ||
            json_member_string(json_object_get(answer, "error"), "type")) &&
           (!marks || marks_are_sound(marks, fields));
}

static bool row_is_sound(const json_t *row, size_t answer_count) {
    for (size_t i = 1; i < json_array_size(row); i++) {
        const json_t *index = json_array_get(row, i);
        if (!json_is_integer(index) || (size_t)json_integer_value(index) >= answer_count) {
            return false;
        }
    }
    return json_is_string(json_array_get(row, 0));
}

static bool entry_is_sound(const json_t *entry) {
    const json_t *answers = json_object_get(entry, "answers");
    bool sound = json_member_string(entry, "case");
    for (size_t i = 0; sound && i < json_array_size(answers); i++) {
        sound = answer_is_sound(json_array_get(answers, i));
    }
    for (int path = 0; sound && path < PATH_COUNT; path++) {
        const json_t *row = json_object_get(entry, case_path_name(path));
        sound = !row || row_is_sound(row, json_array_size(answers));
    }
    return sound;
}

/* Gives what is wrong with the line, or NULL. */
static const char *read_line(RecordingFile *file, Text text) {
    g_autoptr(json_t) line = json_loadb(text.data, text.length, JSON_ALLOW_NUL, NULL);
    if (!file->versions) {
        json_int_t format = json_integer_value(json_object_get(line, "format"));
        file->too_new = format > RECORDING_FORMAT;
        file->versions = json_incref(json_object_get(line, "versions"));
        return format == RECORDING_FORMAT && file->versions ? NULL : "not a recording's header";
    }
    if (!entry_is_sound(line)) {
        return "not a recorded case";
    }
    const char *slug = json_member_string(line, "case");
    if (json_object_get(file->entries, slug)) {
        return "this case is recorded twice";
    }
    json_object_set_nocheck(file->entries, slug, line);
    return NULL;
}

static void mark_damaged(RecordingFile *file, size_t line, const char *problem) {
    g_autofree char *shown = display_path(file->path);
    file->damage =
        file->too_new ? g_strdup_printf(
                            "%s:1: a later airpact wrote this recording; upgrade to read it", shown)
                      : g_strdup_printf("%s:%zu: %s; restore the file, or make it anew with "
                                        "'airpact record --all' and its case file",
                                        shown, line, problem);
    json_object_clear(file->entries);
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
    file->entries = json_object();
    g_autofree char *bytes = NULL;
    gsize length;
    g_autoptr(GError) error = NULL;
    if (g_file_get_contents(path, &bytes, &length, &error)) {
        read_lines(file, without_bom((Text){bytes, length}));
    } else if (g_file_test(path, G_FILE_TEST_EXISTS)) {
        file->damage = g_strdup(error->message);
    }
    file->versions_as_read = json_incref(file->versions);
    file->edits = json_object();
    return file;
}

void recording_file_free(RecordingFile *file) {
    g_free(file->path);
    json_decref(file->versions);
    json_decref(file->entries);
    json_decref(file->versions_as_read);
    json_decref(file->edits);
    g_free(file->damage);
    g_free(file);
}

RecordingStatus recording_file_answer(const RecordingFile *file, const CaseScenario *scenario,
                                      unsigned variant, const json_t **answer) {
    const json_t *entry = json_object_get(file->entries, case_slug(scenario->owner));
    const json_t *row = json_object_get(entry, case_path_name(scenario->path));
    if (!row) {
        return RECORDING_MISSING;
    }
    unsigned count = variant_count(scenario->owner);
    if (json_array_size(row) != 1 + count ||
        !g_str_equal(json_string_value(json_array_get(row, 0)), scenario->hash)) {
        return RECORDING_STALE;
    }
    json_int_t index = json_integer_value(json_array_get(row, 1 + variant % count));
    *answer = json_array_get(json_object_get(entry, "answers"), (size_t)index);
    return RECORDING_FOUND;
}

RecordingStatus recording_file_status(const RecordingFile *file, const Case *item) {
    const json_t *entry = json_object_get(file->entries, case_slug(item));
    if (!entry) {
        return RECORDING_MISSING;
    }
    size_t rows = 0;
    for (int path = 0; path < PATH_COUNT; path++) {
        rows += json_object_get(entry, case_path_name(path)) != NULL;
    }
    bool current = rows == item->scenario_count;
    for (size_t i = 0; current && i < item->scenario_count; i++) {
        const json_t *answer;
        current = recording_file_answer(file, &item->scenarios[i], 0, &answer) == RECORDING_FOUND;
    }
    return current ? RECORDING_FOUND : RECORDING_STALE;
}

/* Compared as text, since json_equal overlooks the order of keys and the sign of zero. */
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
    json_t *entry = json_pack("{ss}", "case", case_slug(item));
    json_t *distinct = json_array();
    for (size_t i = 0; i < item->scenario_count; i++) {
        json_t *row = json_pack("[s]", item->scenarios[i].hash);
        for (unsigned variant = 0; variant < variant_count(item); variant++) {
            size_t index = index_of_answer(distinct, answers[i][variant]);
            json_array_append_new(row, json_integer((json_int_t)index));
        }
        json_object_set_new(entry, case_path_name(item->scenarios[i].path), row);
    }
    json_object_set_new(entry, "answers", distinct);
    json_object_set_new(file->entries, case_slug(item), entry);
    json_object_set(file->edits, case_slug(item), entry);
}

void recording_file_remove(RecordingFile *file, const char *slug) {
    json_object_set_new(file->edits, slug, json_null());
    json_object_del(file->entries, slug);
}

static int compare_entries(gconstpointer a, gconstpointer b) {
    return strcmp(json_member_string(*(json_t *const *)a, "case"),
                  json_member_string(*(json_t *const *)b, "case"));
}

static bool replace_file(const RecordingFile *file, GError **error) {
    if (json_object_size(file->entries) == 0) {
        return remove(file->path) == 0 || errno == ENOENT ||
               set_error(error, "cannot delete %s: %s", file->path, g_strerror(errno));
    }
    g_autoptr(GPtrArray) lines = g_ptr_array_new();
    const char *slug;
    json_t *entry;
    json_object_foreach(file->entries, slug, entry) {
        g_ptr_array_add(lines, entry);
    }
    g_ptr_array_sort(lines, compare_entries);
    g_autoptr(json_t) header =
        json_pack("{si sO}", "format", RECORDING_FORMAT, "versions", file->versions);
    g_ptr_array_insert(lines, 0, header);
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < lines->len; i++) {
        append_json(text, lines->pdata[i]);
        g_string_append_c(text, '\n');
    }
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
    const char *slug;
    json_t *entry;
    json_object_foreach(file->edits, slug, entry) {
        if (json_is_null(entry)) {
            json_object_del(current->entries, slug);
        } else {
            json_object_set(current->entries, slug, entry);
        }
    }
    return replace_file(current, error);
}

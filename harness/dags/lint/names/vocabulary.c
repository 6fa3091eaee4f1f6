/* Looking names up in the recorded context of each version.
 *
 * The recordings are large, and most lints need only the names in one. So the runtime's JSON parser
 * reads it, which is several times as fast as jansson, and all else is read on demand. */
#include "dags/lint/names/vocabulary.h"

#include "judge/recording.h"
#include "judge/recording/context.h"
#include "judge/recording/file.h"
#include "support/json_parse.h"
#include "support/spelling.h"
#include "value/containers.h"
#include "value/json.h"

typedef struct RecordedNames {
    Vm vm;                 /* holds the values */
    GPtrArray *texts;      /* of the files, which they borrow from; the chosen version's is first */
    Value chosen;          /* a context.json */
    Value keys;            /* a dict whose keys are those of its context */
    GHashTable *spellings; /* Dict: GStrv of its keys */

    /* These are absent or NULL until they are asked for. */
    Value others; /* a list of the other versions' context.json */
    Value all_keys;
    DiscoveredContext *details;
} RecordedNames;

static Value member(Value object, const char *key) {
    return dict_find(object, text_of(key));
}

/* A dict whose keys are the names of `owner`, or absent. */
static Value names_in(Value recording, const char *owner) {
    if (!owner) {
        return member(member(recording, "keys"), "scheduled");
    }
    return member(member(member(recording, "members"), owner), "members");
}

/* The recorded context of a version, or None if it cannot be read. */
static Value read_recording(RecordedNames *names, const char *version) {
    g_autofree char *path = recorded_context_path(version);
    char *text;
    if (!g_file_get_contents(path, &text, NULL, NULL)) {
        return NONE;
    }
    g_ptr_array_add(names->texts, text);
    Value document = json_decode(&names->vm, without_bom(text_of(text)));
    vm_take_error(&names->vm);
    Value format = member(document, "format");
    return format.kind == VALUE_INT && format.integer == RECORDING_FORMAT ? document : NONE;
}

bool vocabulary_load(Vocabulary *vocabulary, const char *version, GError **error) {
    if (!check_airflow_version(version, error)) {
        return false;
    }
    RecordedNames *names = g_new0(RecordedNames, 1);
    *vocabulary = (Vocabulary){version, release_nearest(version), names};
    vm_init(&names->vm);
    names->texts = g_ptr_array_new_with_free_func(g_free);
    names->spellings = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_strfreev);
    names->chosen = read_recording(names, version);
    names->keys = names_in(names->chosen, NULL);
    if (!is_none(names->chosen)) {
        return true;
    }
    vocabulary_clear(vocabulary);
    /* The usual reader says what is wrong with the file. */
    g_autoptr(json_t) document = recorded_context_read(version, error);
    return document && set_error(error, "the recorded context of Airflow %s is too large", version);
}

void vocabulary_clear(Vocabulary *vocabulary) {
    RecordedNames *names = vocabulary->names;
    if (names) {
        vm_free(&names->vm);
        g_ptr_array_unref(names->texts);
        g_hash_table_unref(names->spellings);
        g_clear_pointer(&names->details, discovered_context_free);
        g_clear_pointer(&vocabulary->names, g_free);
    }
}

const DiscoveredContext *vocabulary_details(const Vocabulary *vocabulary) {
    RecordedNames *names = vocabulary->names;
    if (!names->details) {
        g_autoptr(json_t) document = json_parse(without_bom(text_of(names->texts->pdata[0])));
        names->details = discovered_context_parse(document);
    }
    return names->details;
}

static void add_keys(RecordedNames *names, Value keys) {
    for (size_t i = 0; keys.kind == VALUE_DICT && i < count_of(keys); i++) {
        dict_set(&names->vm, names->all_keys, keys.dict->entries[i].key, NONE);
    }
}

/* The recorded names, with the other versions' read. */
static RecordedNames *with_others(const Vocabulary *vocabulary) {
    RecordedNames *names = vocabulary->names;
    if (!is_absent(names->others)) {
        return names;
    }
    names->others = list_new(&names->vm);
    names->all_keys = dict_new(&names->vm);
    add_keys(names, names->keys);
    g_auto(GStrv) versions = recorded_versions();
    for (char **version = versions; *version; version++) {
        if (!g_str_equal(*version, vocabulary->version)) {
            Value other = read_recording(names, *version);
            list_append(&names->vm, names->others, other);
            add_keys(names, names_in(other, NULL));
        }
    }
    return names;
}

static bool has_key(Value dict, Text key) {
    return !is_absent(dict_find(dict, key));
}

bool vocabulary_has(const Vocabulary *vocabulary, const char *owner, Text name) {
    const RecordedNames *names = vocabulary->names;
    return has_key(owner ? names_in(names->chosen, owner) : names->keys, name);
}

bool vocabulary_has_method(const Vocabulary *vocabulary, const char *owner, Text name) {
    Value kind = member(dict_find(names_in(vocabulary->names->chosen, owner), name), "kind");
    return kind.kind == VALUE_STR && text_is(value_text(kind), "method");
}

bool vocabulary_has_filter(const Vocabulary *vocabulary, Text name) {
    return has_key(member(vocabulary->names->chosen, "filters"), name);
}

bool vocabulary_ever_had(const Vocabulary *vocabulary, const char *owner, Text name) {
    if (vocabulary_has(vocabulary, owner, name)) {
        return true;
    }
    const RecordedNames *names = with_others(vocabulary);
    if (!owner) {
        return has_key(names->all_keys, name);
    }
    for (size_t i = 0; i < count_of(names->others); i++) {
        if (has_key(names_in(names->others.list->items[i], owner), name)) {
            return true;
        }
    }
    return false;
}

/* The keys of `dict`, which may be absent, and then NULL. */
static const char *const *spellings_of(const Vocabulary *vocabulary, Value dict) {
    const Dict *keys = dict.kind == VALUE_DICT ? dict.dict : NULL;
    GStrv spellings = g_hash_table_lookup(vocabulary->names->spellings, keys);
    if (!spellings) {
        size_t count = keys ? keys->length : 0;
        spellings = g_new0(char *, count + 1);
        for (size_t i = 0; i < count; i++) {
            spellings[i] = g_strndup(keys->entries[i].key.bytes, keys->entries[i].key.length);
        }
        g_hash_table_insert(vocabulary->names->spellings, (void *)keys, spellings);
    }
    return (const char *const *)spellings;
}

const char *const *vocabulary_all_keys(const Vocabulary *vocabulary) {
    return spellings_of(vocabulary, with_others(vocabulary)->all_keys);
}

static const char *nearest_key(const Vocabulary *vocabulary, Value dict, Text word) {
    g_autofree char *string = g_strndup(word.data, word.length);
    return nearest_word(string, spellings_of(vocabulary, dict));
}

const char *nearest_name(json_t *names, Text word) {
    g_autofree const char **known = g_new0(const char *, json_object_size(names) + 1);
    size_t count = 0;
    const char *name;
    json_t *value;
    json_object_foreach(names, name, value) {
        known[count++] = name;
    }
    g_autofree char *string = g_strndup(word.data, word.length);
    return nearest_word(string, known);
}

/* Whether they differ in one place only: by a letter or a swap, or in long words by two letters. */
static bool is_slip(Text a, Text b) {
    enum { LONG_WORD = 8 };
    size_t most = a.length >= LONG_WORD ? 2 : 1;
    while (a.length && b.length && g_ascii_tolower(a.data[0]) == g_ascii_tolower(b.data[0])) {
        a = text_from(a, 1);
        b = text_from(b, 1);
    }
    while (a.length && b.length && a.data[a.length - 1] == b.data[b.length - 1]) {
        a.length--;
        b.length--;
    }
    bool is_swap =
        a.length == 2 && b.length == 2 && a.data[0] == b.data[1] && a.data[1] == b.data[0];
    return is_swap || MAX(a.length, b.length) <= most;
}

/* `nearest`, which may be NULL, if it is close enough to `word` to offer. */
static const char *if_slip(Text word, const char *nearest) {
    return nearest && is_slip(word, text_of(nearest)) ? nearest : NULL;
}

const char *intended_name(json_t *names, Text word) {
    return if_slip(word, nearest_name(names, word));
}

const char *vocabulary_nearest(const Vocabulary *vocabulary, const char *owner, Text word) {
    return nearest_key(vocabulary, names_in(vocabulary->names->chosen, owner), word);
}

const char *vocabulary_intended(const Vocabulary *vocabulary, const char *owner, Text word) {
    return if_slip(word, vocabulary_nearest(vocabulary, owner, word));
}

const char *vocabulary_intended_filter(const Vocabulary *vocabulary, bool is_test, Text word) {
    Value known = member(vocabulary->names->chosen, is_test ? "tests" : "filters");
    return if_slip(word, nearest_key(vocabulary, known, word));
}

/* Looking names up in the recorded context of each version. */
#include "dags/lint/vocabulary.h"

#include "judge/recording.h"
#include "judge/recording/context.h"
#include "support/paths.h"
#include "support/spelling.h"

bool vocabulary_load(Vocabulary *vocabulary, const char *version, GError **error) {
    json_t *chosen =
        check_airflow_version(version, error) ? recorded_context_read(version, error) : NULL;
    if (!chosen) {
        return false;
    }
    *vocabulary =
        (Vocabulary){version, release_nearest(version), chosen, json_pack("{so}", version, chosen)};
    g_autofree char *recordings = bundled_path("cases/recordings");
    g_autoptr(GDir) versions = g_dir_open(recordings, 0, NULL);
    for (const char *other; versions && (other = g_dir_read_name(versions));) {
        if (!g_str_equal(other, version)) {
            json_object_set_new(vocabulary->all, other, recorded_context_read(other, NULL));
        }
    }
    return true;
}

void vocabulary_clear(Vocabulary *vocabulary) {
    json_decref(vocabulary->all);
}

static json_t *names_in(const json_t *context, const char *owner) {
    if (!owner) {
        return json_object_get(json_object_get(context, "keys"), "scheduled");
    }
    return json_object_get(json_object_get(json_object_get(context, "members"), owner), "members");
}

json_t *vocabulary_names(const Vocabulary *vocabulary, const char *owner) {
    return names_in(vocabulary->chosen, owner);
}

json_t *vocabulary_filters(const Vocabulary *vocabulary, bool tests) {
    return json_object_get(vocabulary->chosen, tests ? "tests" : "filters");
}

static const json_t *entry_in(const json_t *context, const char *owner, Text name) {
    return json_object_getn(names_in(context, owner), name.data, name.length);
}

bool vocabulary_has(const Vocabulary *vocabulary, const char *owner, Text name) {
    return entry_in(vocabulary->chosen, owner, name) != NULL;
}

bool vocabulary_ever_had(const Vocabulary *vocabulary, const char *owner, Text name) {
    const char *version;
    json_t *context;
    json_object_foreach(vocabulary->all, version, context) {
        if (entry_in(context, owner, name)) {
            return true;
        }
    }
    return false;
}

bool vocabulary_type_is(const Vocabulary *vocabulary, const char *owner, Text name,
                        const char *type) {
    const json_t *entry = entry_in(vocabulary->chosen, owner, name);
    return text_is(json_text(owner ? json_object_get(entry, "type") : entry), type);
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

const char *intended_name(json_t *names, Text word) {
    const char *nearest = nearest_name(names, word);
    return nearest && is_slip(word, text_of(nearest)) ? nearest : NULL;
}

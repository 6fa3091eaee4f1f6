/* Pins and their file. There is always one release at least, and only a lone one may lack a name.
 * The file has one pin a line, sorted by id, so that version control merges it. */
#include "judge/pins.h"

#include <assert.h>

#include "support/paths.h"

enum { MOST_RELEASES = 64, CHUNK_BYTES = 16 * 1024 };

static const char *const FILE_KEYS[] = {"format", "airflow", "pins", NULL};
static const char *const PIN_KEYS[] = {"id", "cause", "reason", "verdict", "got", "airflow", NULL};

struct Pins {
    size_t count;
    const char *releases[MOST_RELEASES + 1]; /* then NULL */
    GTree *trees[MOST_RELEASES];
    GStringChunk *strings; /* holds each text once, so equal texts are equal pointers */
};

bool gaps_read_text(Yaml mapping, const char *key, const char **out, GError **error) {
    *out = "";
    if (!yaml_read_text(yaml_member(mapping, key), out, error)) {
        return false;
    }
    return **out || yaml_fail(mapping, error, "this gap has no %s", key);
}

static const char *keep(Pins *pins, const char *text) {
    return text ? g_string_chunk_insert_const(pins->strings, text) : NULL;
}

Pins *pins_new(void) {
    Pins *pins = g_new0(Pins, 1);
    pins->trees[pins->count++] = tree_by_text(g_free);
    pins->strings = g_string_chunk_new(CHUNK_BYTES);
    return pins;
}

void pins_free(Pins *pins) {
    for (size_t i = 0; i < pins->count; i++) {
        g_tree_unref(pins->trees[i]);
    }
    g_string_chunk_free(pins->strings);
    g_free(pins);
}

GTree *pins_on(const Pins *pins, const char *release) {
    int index = release ? index_of_name(pins->releases, release) : 0;
    return pins->trees[MAX(index, 0)];
}

void pins_set(Pins *pins, GTree *tree, const char *id, Pin pin) {
    assert(verdict_is_gap(pin.verdict) && pin.cause && pin.signature);
    Pin kept = {keep(pins, pin.cause), keep(pins, pin.label), pin.verdict,
                keep(pins, pin.signature)};
    g_tree_replace(tree, (char *)keep(pins, id), g_memdup2(&kept, sizeof kept));
}

GTree *pins_claim(Pins *pins, const char *release, GError **error) {
    if (!pins->releases[0]) {
        pins->releases[0] = keep(pins, release);
    }
    if (index_of_name(pins->releases, release) >= 0) {
        return pins_on(pins, release);
    }
    if (pins->count == MOST_RELEASES) {
        set_error(error, "pins are kept for at most %d releases of Airflow", MOST_RELEASES);
        return NULL;
    }
    GTree *copy = tree_by_text(g_free);
    for (GTreeNode *node = g_tree_node_first(pins->trees[0]); node; node = g_tree_node_next(node)) {
        pins_set(pins, copy, g_tree_node_key(node), *(Pin *)g_tree_node_value(node));
    }
    pins->releases[pins->count] = keep(pins, release);
    pins->trees[pins->count++] = copy;
    return copy;
}

bool pins_forget(Pins *pins, const char *id) {
    bool removed = false;
    for (size_t i = 0; i < pins->count; i++) {
        removed |= g_tree_remove(pins->trees[i], id) != FALSE;
    }
    return removed;
}

static gboolean add_label(void *id, void *value, void *by_cause) {
    const Pin *pin = value;
    GHashTable *labels = g_hash_table_lookup(by_cause, pin->cause);
    if (!labels) {
        labels = g_hash_table_new(g_str_hash, g_str_equal);
        g_hash_table_insert(by_cause, (char *)pin->cause, labels);
    }
    if (pin->label) {
        g_hash_table_add(labels, (char *)pin->label);
    }
    return FALSE;
}

GHashTable *pins_labels_by_cause(const Pins *pins) {
    GHashTable *by_cause =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_hash_table_unref);
    for (size_t i = 0; i < pins->count; i++) {
        g_tree_foreach(pins->trees[i], add_label, by_cause);
    }
    return by_cause;
}

bool pin_read(Yaml place, const char **id, Pin *pin, GError **error) {
    const char *verdict;
    if (!gaps_read_text(place, "id", id, error) ||
        !gaps_read_text(place, "verdict", &verdict, error) ||
        !gaps_read_text(place, "got", &pin->signature, error)) {
        return false;
    }
    pin->verdict = index_of_name(VERDICT_NAMES, verdict);
    return verdict_is_gap(pin->verdict) ||
           yaml_fail(place, error, "a gap is silent, loud, breach or unsupported, not '%s'",
                     verdict);
}

/* A line that names no release holds on all of the file's. */
static bool read_line(Pins *pins, Yaml line, GTree *causes, GError **error) {
    const char *id;
    Pin pin = {0};
    if (!yaml_expect_mapping(line, PIN_KEYS, error) || !pin_read(line, &id, &pin, error) ||
        !gaps_read_text(line, "cause", &pin.cause, error) ||
        !yaml_read_text(yaml_member(line, "reason"), &pin.label, error)) {
        return false;
    }
    g_auto(GStrv) named = yaml_read_words(yaml_member(line, "airflow"), error);
    if (!named || !g_tree_lookup(causes, pin.cause)) {
        return named != NULL;
    }
    const char *const *release = named[0] ? (const char *const *)named : pins->releases;
    for (; *release; release++) {
        if (index_of_name(pins->releases, *release) < 0) {
            return yaml_fail(line, error, "the file's first `airflow` does not list %s", *release);
        }
        if (g_tree_lookup(pins_on(pins, *release), id)) {
            return yaml_fail(line, error, "%s is pinned twice; keep one", id);
        }
        pins_set(pins, pins_on(pins, *release), id, pin);
    }
    return true;
}

static bool read_heading(Pins *pins, Yaml root, GError **error) {
    const char *format = "";
    if (!yaml_expect_mapping(root, FILE_KEYS, error) ||
        !yaml_read_text(yaml_member(root, "format"), &format, error)) {
        return false;
    }
    if (!g_str_equal(format, GAPS_FORMAT)) {
        return yaml_fail(root, error, "these are not pins of format " GAPS_FORMAT);
    }
    g_auto(GStrv) releases = yaml_read_words(yaml_member(root, "airflow"), error);
    if (releases && g_strv_length(releases) > MOST_RELEASES) {
        return yaml_fail(root, error, "airflow lists more than %d releases", MOST_RELEASES);
    }
    for (char **release = releases; release && *release; release++) {
        pins_claim(pins, *release, NULL);
    }
    if (releases && !releases[0] && yaml_member(root, "pins").node) {
        return yaml_fail(root, error, "airflow lists no release");
    }
    return releases != NULL;
}

bool pins_read(Pins *pins, const char *path, GTree *causes, GError **error) {
    g_autoptr(YamlFile) file = yaml_file_read(path, error);
    if (!file || !read_heading(pins, yaml_root(file), error)) {
        return false;
    }
    Yaml lines = yaml_member(yaml_root(file), "pins");
    bool read = yaml_expect_list(lines, error);
    for (size_t i = 0; read && i < yaml_count(lines); i++) {
        read = read_line(pins, yaml_at(lines, i), causes, error);
    }
    return read;
}

static bool are_same(const Pin *a, const Pin *b) {
    return a && b && a->cause == b->cause && a->label == b->label && a->verdict == b->verdict &&
           a->signature == b->signature;
}

static void append_releases(GString *out, const Pins *pins, const bool *chosen) {
    const char *separator = "";
    g_string_append(out, "airflow: [");
    for (size_t i = 0; pins->releases[i]; i++) {
        if (!chosen || chosen[i]) {
            append_yaml_text(g_string_append(out, separator), pins->releases[i]);
            separator = ", ";
        }
    }
    g_string_append_c(out, ']');
}

/* Appends one line for all releases that pin `id` as release `first` does, if none before it does.
 */
static void append_line(GString *out, const Pins *pins, const char *id, size_t first) {
    const Pin *pin = g_tree_lookup(pins->trees[first], id);
    bool shares[MOST_RELEASES] = {false};
    size_t sharing = 0;
    for (size_t i = 0; i < pins->count; i++) {
        shares[i] = are_same(pin, g_tree_lookup(pins->trees[i], id));
        sharing += shares[i];
        if (shares[i] && i < first) {
            return;
        }
    }
    if (sharing == 0) {
        return;
    }
    append_yaml_text(g_string_append(out, "  - {id: "), id);
    if (sharing < pins->count) {
        append_releases(g_string_append(out, ", "), pins, shares);
    }
    append_yaml_text(g_string_append(out, ", cause: "), pin->cause);
    if (pin->label) {
        append_yaml_text(g_string_append(out, ", reason: "), pin->label);
    }
    g_string_append_printf(out, ", verdict: %s, got: ", VERDICT_NAMES[pin->verdict]);
    append_yaml_text(out, pin->signature);
    g_string_append(out, "}\n");
}

static gboolean add_id(void *id, void *pin, void *ids) {
    g_tree_replace(ids, id, id);
    return FALSE;
}

bool pins_write(const Pins *pins, const char *path, GError **error) {
    assert(pins->releases[0]);
    g_autoptr(GTree) ids = tree_by_text(NULL);
    for (size_t i = 0; i < pins->count; i++) {
        g_tree_foreach(pins->trees[i], add_id, ids);
    }
    g_autoptr(GString) out =
        g_string_new("# Generated by `airpact accept`. Commit it, and review the known gaps beside "
                     "it.\nformat: " GAPS_FORMAT "\n");
    append_releases(out, pins, NULL);
    g_string_append(out, "\npins:\n");
    for (GTreeNode *node = g_tree_node_first(ids); node; node = g_tree_node_next(node)) {
        for (size_t i = 0; i < pins->count; i++) {
            append_line(out, pins, g_tree_node_key(node), i);
        }
    }
    return write_file(path, out->str, out->len, error);
}

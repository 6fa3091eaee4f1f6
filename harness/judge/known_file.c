/* Reads and writes known gaps. Format 1 has an entry for each result, with its pin; format 2 has
 * one for each cause, and keeps the pins apart. Only format 2 is written. */
#include "judge/known_file.h"

#include <stdlib.h>

#include "support/paths.h"

static const char *const FILE_KEYS[] = {"format", "gaps", "quarantine", NULL};
static const char *const FORMAT_1_KEYS[] = {"id", "verdict", "got", "reason", NULL};

/* In each, the first key names the entry. */
static const char *const CAUSE_KEYS[] = {"cause", "reason", "link", "other_reasons", NULL};
static const char *const QUARANTINE_KEYS[] = {"case", "reason", "link", NULL};

/* "gaps.pins.yaml" for "gaps.yaml". It is beside the file itself, and not beside a link to it. */
static char *pins_path_for(const char *path) {
    g_autofree char *real = realpath(path, NULL);
    const char *file = real ? real : path;
    const char *dot = strrchr(file, '.');
    if (!dot || strchr(dot, '/')) {
        return g_strconcat(file, ".pins", NULL);
    }
    return g_strdup_printf("%.*s.pins%s", (int)(dot - file), file, dot);
}

static bool read_format_1_gap(KnownGaps *gaps, Yaml place, GError **error) {
    const char *id;
    const char *reason;
    Pin pin = {CAUSE_NOT_SORTED};
    if (!yaml_expect_mapping(place, FORMAT_1_KEYS, error) || !pin_read(place, &id, &pin, error) ||
        !gaps_read_text(place, "reason", &reason, error)) {
        return false;
    }
    GTree *pins = pins_on(gaps->pins, NULL);
    if (g_tree_lookup(pins, id)) {
        return yaml_fail(place, error, "%s is pinned twice; keep one", id);
    }
    Entry *entry = g_tree_lookup(gaps->causes, pin.cause);
    if (!entry) {
        entry = known_gaps_add(gaps, gaps->causes, pin.cause,
                               "`airpact accept` finds their causes when it runs them", NULL);
    }
    pin.label = known_gaps_label(gaps, entry, reason);
    pins_set(gaps->pins, pins, id, pin);
    return true;
}

static bool read_other_reasons(KnownGaps *gaps, Entry *entry, Yaml reasons, GError **error) {
    if (!yaml_expect_mapping(reasons, NULL, error)) {
        return false;
    }
    for (size_t i = 0; i < yaml_count(reasons); i++) {
        Yaml place = yaml_at(reasons, i);
        const char *reason = "";
        if (!yaml_read_text(place, &reason, error)) {
            return false;
        }
        if (*reason) {
            g_tree_replace(entry->other_reasons,
                           g_string_chunk_insert_const(gaps->strings, place.key),
                           g_string_chunk_insert_const(gaps->strings, reason));
        }
    }
    return true;
}

static bool read_entry(KnownGaps *gaps, GTree *tree, const char *const *keys, Yaml place,
                       GError **error) {
    const char *key;
    const char *reason;
    const char *link = NULL;
    if (!yaml_expect_mapping(place, keys, error) || !gaps_read_text(place, keys[0], &key, error) ||
        !gaps_read_text(place, "reason", &reason, error) ||
        !yaml_read_text(yaml_member(place, "link"), &link, error)) {
        return false;
    }
    if (g_tree_lookup(tree, key)) {
        return yaml_fail(place, error, "'%s' has two entries; keep one", key);
    }
    Entry *entry = known_gaps_add(gaps, tree, key, reason, link);
    return read_other_reasons(gaps, entry, yaml_member(place, "other_reasons"), error);
}

static bool read_entries(KnownGaps *gaps, Yaml root, GError **error) {
    const char *format = "1";
    if (!yaml_expect_mapping(root, FILE_KEYS, error) ||
        !yaml_read_text(yaml_member(root, "format"), &format, error)) {
        return false;
    }
    gaps->has_pins_file = g_str_equal(format, GAPS_FORMAT);
    if (!gaps->has_pins_file && !g_str_equal(format, "1")) {
        return yaml_fail(yaml_member(root, "format"), error, "format %s needs a newer airpact",
                         format);
    }
    Yaml causes = yaml_member(root, "gaps");
    Yaml cases = yaml_member(root, "quarantine");
    bool read = yaml_expect_list(causes, error) && yaml_expect_list(cases, error);
    for (size_t i = 0; read && i < yaml_count(causes); i++) {
        read = gaps->has_pins_file
                   ? read_entry(gaps, gaps->causes, CAUSE_KEYS, yaml_at(causes, i), error)
                   : read_format_1_gap(gaps, yaml_at(causes, i), error);
    }
    for (size_t i = 0; read && i < yaml_count(cases); i++) {
        read = read_entry(gaps, gaps->quarantine, QUARANTINE_KEYS, yaml_at(cases, i), error);
    }
    return read;
}

static void append_member(GString *out, const char *prefix, const char *text) {
    if (text) {
        append_yaml_text(g_string_append(out, prefix), text);
        g_string_append_c(out, '\n');
    }
}

static gboolean append_other_reason(void *label, void *reason, void *out) {
    append_yaml_text(g_string_append(out, "      "), label);
    append_member(out, ": ", reason);
    return FALSE;
}

static void append_entries(GString *out, GTree *entries, const char *opening) {
    for (GTreeNode *node = g_tree_node_first(entries); node; node = g_tree_node_next(node)) {
        const Entry *entry = g_tree_node_value(node);
        append_member(out, opening, g_tree_node_key(node));
        append_member(out, "    reason: ", entry->reason);
        append_member(out, "    link: ", entry->link);
        if (g_tree_nnodes(entry->other_reasons) > 0) {
            g_string_append(out, "    other_reasons:\n");
            g_tree_foreach(entry->other_reasons, append_other_reason, out);
        }
    }
}

static char *entries_text(const KnownGaps *gaps) {
    GString *out = g_string_new(
        "# One entry for each root cause. Edit reasons and links freely: `airpact accept` keeps "
        "them.\n# Delete an entry, and its results fail the run again.\nformat: " GAPS_FORMAT
        "\ngaps:\n");
    append_entries(out, gaps->causes, "  - cause: ");
    if (g_tree_nnodes(gaps->quarantine) > 0) {
        append_entries(g_string_append(out, "quarantine:\n"), gaps->quarantine, "  - case: ");
    }
    return g_string_free(out, FALSE);
}

static bool read_pins(KnownGaps *gaps, GError **error) {
    if (!g_file_test(gaps->pins_path, G_FILE_TEST_EXISTS)) {
        gaps->lacks_pins = g_tree_nnodes(gaps->causes) > 0;
        return true;
    }
    g_autoptr(GError) flaw = NULL;
    return pins_read(gaps->pins, gaps->pins_path, gaps->causes, &flaw) ||
           set_error(
               error,
               "%s\nThis file is generated: restore it, or delete it and run `airpact accept`",
               flaw->message);
}

KnownGaps *known_gaps_read(const char *path, GError **error) {
    g_autoptr(KnownGaps) gaps = known_gaps_new();
    gaps->path = g_strdup(path);
    gaps->pins_path = path ? pins_path_for(path) : NULL;
    if (!path || !g_file_test(path, G_FILE_TEST_EXISTS)) {
        return g_steal_pointer(&gaps);
    }
    g_autoptr(YamlFile) file = yaml_file_read(path, error);
    if (!file || !read_entries(gaps, yaml_root(file), error)) {
        return NULL;
    }
    if (!gaps->has_pins_file) {
        return g_steal_pointer(&gaps);
    }
    gaps->as_read = entries_text(gaps);
    return read_pins(gaps, error) ? g_steal_pointer(&gaps) : NULL;
}

bool known_gaps_write_entries(KnownGaps *gaps, GError **error) {
    g_autofree char *text = entries_text(gaps);
    if (g_strcmp0(text, gaps->as_read) != 0 && !write_file(gaps->path, text, strlen(text), error)) {
        return false;
    }
    g_free(gaps->as_read);
    gaps->as_read = g_steal_pointer(&text);
    return true;
}

/* An entry without pins excuses nothing, so new entries go first. But a file of format 1 holds the
 * only pins that there are, so it is replaced only once the new ones are safe. */
bool known_gaps_write_pins(KnownGaps *gaps, GError **error) {
    if (gaps->has_pins_file && !known_gaps_write_entries(gaps, error)) {
        return false;
    }
    return pins_write(gaps->pins, gaps->pins_path, error);
}

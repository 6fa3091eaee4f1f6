/* The known-gaps file, and how results stand to it. */
#include "judge/known_gaps.h"

#include <assert.h>

#include "support/paths.h"
#include "support/yaml.h"

enum { LONGEST_SIGNATURE = 160, DIGEST_LENGTH = 12 };

static const char FORMAT[] = "1";
static const char *const FILE_KEYS[] = {"format", "gaps", NULL};
static const char *const GAP_KEYS[] = {"id", "verdict", "got", "reason", NULL};

/* Long fields are cut, and a digest of the whole stands for the rest. */
static char *fields_signature(const Observation *observation) {
    g_autofree char *fields = json_to_string(observation->fields);
    g_autoptr(GRegex) address = g_regex_new("(?<= at 0x)[0-9a-f]+", 0, 0, NULL);
    g_autofree char *steady = g_regex_replace_literal(address, fields, -1, 0, "…", 0, NULL);
    if (g_utf8_strlen(steady, -1) <= LONGEST_SIGNATURE) {
        return g_steal_pointer(&steady);
    }
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, steady, -1);
    g_autofree char *start = g_utf8_substring(steady, 0, LONGEST_SIGNATURE);
    return g_strdup_printf("%s… #%.*s", start, DIGEST_LENGTH, digest);
}

static char *outcome_signature(const Observation *observation, bool varies) {
    if (observation->refusal) {
        return g_strdup("refused");
    }
    if (!observation->executed) {
        return g_strdup(observation->error.type);
    }
    return varies ? g_strdup("executed") : fields_signature(observation);
}

char *gap_signature(const Result *result, const Observation *observation, bool varies) {
    g_autofree char *outcome = outcome_signature(observation, varies);
    return result->rule ? g_strdup_printf("rule %d, %s", result->rule, outcome)
                        : g_steal_pointer(&outcome);
}

static void gap_free(void *pointer) {
    Gap *gap = pointer;
    g_free(gap->signature);
    g_free(gap->reason);
    g_free(gap);
}

void known_gaps_pin(GTree *gaps, const Result *result, const char *reason) {
    assert(verdict_is_gap(result->verdict) && result->signature);
    Gap *gap = g_new(Gap, 1);
    *gap = (Gap){result->verdict, g_strdup(result->signature), g_strdup(reason)};
    g_tree_replace(gaps, g_strdup(result->id), gap);
}

static bool read_gap(GTree *gaps, Yaml entry, GError **error) {
    const char *verdict = NULL;
    Result pinned = {0};
    const char **parts[] = {&pinned.id, &verdict, &pinned.signature, &pinned.reason};
    if (!yaml_expect_mapping(entry, GAP_KEYS, error)) {
        return false;
    }
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (!yaml_read_text(yaml_member(entry, GAP_KEYS[i]), parts[i], error)) {
            return false;
        }
        if (!*parts[i] || !**parts[i]) {
            return yaml_fail(entry, error, "this gap has no %s", GAP_KEYS[i]);
        }
    }
    pinned.verdict = index_of_name(VERDICT_NAMES, verdict);
    if (!verdict_is_gap(pinned.verdict)) {
        return yaml_fail(entry, error, "a gap is silent, loud, breach or unsupported, not '%s'",
                         verdict);
    }
    if (g_tree_lookup(gaps, pinned.id)) {
        return yaml_fail(entry, error, "%s is pinned twice; keep one", pinned.id);
    }
    known_gaps_pin(gaps, &pinned, pinned.reason);
    return true;
}

static bool read_gaps(GTree *gaps, Yaml root, GError **error) {
    const char *format = FORMAT;
    if (!yaml_expect_mapping(root, FILE_KEYS, error) ||
        !yaml_read_text(yaml_member(root, "format"), &format, error)) {
        return false;
    }
    if (!g_str_equal(format, FORMAT)) {
        return yaml_fail(yaml_member(root, "format"), error, "format %s needs a newer airpact",
                         format);
    }
    Yaml entries = yaml_member(root, "gaps");
    bool read = yaml_expect_list(entries, error);
    for (size_t i = 0; read && i < yaml_count(entries); i++) {
        read = read_gap(gaps, yaml_at(entries, i), error);
    }
    return read;
}

static int compare_ids(const void *a, const void *b, void *unused) {
    return strcmp(a, b);
}

GTree *known_gaps_read(const char *path, GError **error) {
    g_autoptr(GTree) gaps = g_tree_new_full(compare_ids, NULL, g_free, gap_free);
    if (!path || !g_file_test(path, G_FILE_TEST_EXISTS)) {
        return g_steal_pointer(&gaps);
    }
    g_autoptr(YamlFile) file = yaml_file_read(path, error);
    return file && read_gaps(gaps, yaml_root(file), error) ? g_steal_pointer(&gaps) : NULL;
}

static void append_member(GString *out, const char *prefix, const char *text) {
    g_string_append(out, prefix);
    append_yaml_text(out, text);
    g_string_append_c(out, '\n');
}

static gboolean append_gap(void *id, void *pointer, void *out) {
    const Gap *gap = pointer;
    append_member(out, "  - id: ", id);
    g_string_append_printf(out, "    verdict: %s\n", VERDICT_NAMES[gap->verdict]);
    append_member(out, "    got: ", gap->signature);
    append_member(out, "    reason: ", gap->reason);
    return FALSE;
}

bool known_gaps_write(GTree *gaps, const char *path, GError **error) {
    g_autoptr(GString) out =
        g_string_new("# Written by `airpact accept`, which keeps the reasons: edit them freely.\n");
    g_string_append_printf(out, "format: %s\ngaps:%s\n", FORMAT, g_tree_nnodes(gaps) ? "" : " []");
    g_tree_foreach(gaps, append_gap, out);
    return write_file(path, out->str, out->len, error);
}

static Standing standing_beside(const Gap *gap, const Result *result) {
    if (verdict_passes(result->verdict)) {
        return gap ? STANDING_FIXED : STANDING_PASS;
    }
    if (!gap) {
        return STANDING_NEW;
    }
    bool same = gap->verdict == result->verdict && g_str_equal(gap->signature, result->signature);
    return same ? STANDING_KNOWN : STANDING_CHANGED;
}

void known_gaps_apply(GTree *gaps, Run *run) {
    for (size_t i = 0; i < run->results->len; i++) {
        Result *result = run_result(run, i);
        const Gap *gap = g_tree_lookup(gaps, result->id);
        result->standing = standing_beside(gap, result);
        result->reason = gap ? run_keep(run, gap->reason) : NULL;
    }
}

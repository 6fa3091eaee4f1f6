/* Known gaps in memory, and how results stand to them. */
#include "judge/known_gaps.h"

#include "judge/signature.h"

enum { LABEL_LENGTH = 6, CHUNK_BYTES = 4 * 1024 };

static const char *keep(KnownGaps *gaps, const char *text) {
    return text ? g_string_chunk_insert_const(gaps->strings, text) : NULL;
}

static void entry_free(void *entry) {
    g_tree_unref(((Entry *)entry)->other_reasons);
    g_free(entry);
}

KnownGaps *known_gaps_new(void) {
    KnownGaps *gaps = g_new(KnownGaps, 1);
    *gaps = (KnownGaps){tree_by_text(entry_free), tree_by_text(entry_free), pins_new(),
                        .strings = g_string_chunk_new(CHUNK_BYTES)};
    return gaps;
}

void known_gaps_free(KnownGaps *gaps) {
    g_tree_unref(gaps->causes);
    g_tree_unref(gaps->quarantine);
    pins_free(gaps->pins);
    g_free(gaps->path);
    g_free(gaps->pins_path);
    g_free(gaps->as_read);
    g_string_chunk_free(gaps->strings);
    g_free(gaps);
}

Entry *known_gaps_add(KnownGaps *gaps, GTree *tree, const char *key, const char *reason,
                      const char *link) {
    Entry *entry = g_new(Entry, 1);
    *entry = (Entry){keep(gaps, reason), keep(gaps, link), tree_by_text(NULL)};
    g_tree_replace(tree, (char *)keep(gaps, key), entry);
    return entry;
}

/* A label starts as a digest of its reason, so that two branches don't give one to two reasons. */
const char *known_gaps_label(KnownGaps *gaps, Entry *entry, const char *reason) {
    if (g_str_equal(entry->reason, reason)) {
        return NULL;
    }
    for (const char *seed = reason;;) {
        g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, seed, -1);
        seed = keep(gaps, digest);
        digest[LABEL_LENGTH] = '\0';
        const char *label = keep(gaps, digest);
        const char *taken = g_tree_lookup(entry->other_reasons, label);
        if (!taken || g_str_equal(taken, reason)) {
            g_tree_replace(entry->other_reasons, (char *)label, (char *)keep(gaps, reason));
            return label;
        }
    }
}

static gboolean widen_extent(void *id, void *value, void *extents) {
    const Pin *pin = value;
    Extent *extent = g_hash_table_lookup(extents, pin->cause);
    if (!extent) {
        extent = g_new0(Extent, 1);
        g_hash_table_insert(extents, (char *)pin->cause, extent);
    }
    extent->executes |= signature_executed(pin->signature);
    extent->rules |= signature_rules(pin->signature);
    return FALSE;
}

GHashTable *known_gaps_extents(const KnownGaps *gaps, const char *release) {
    GHashTable *extents = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    g_tree_foreach(pins_on(gaps->pins, release), widen_extent, extents);
    return extents;
}

static Standing standing_beside(const Pin *pin, const Result *result) {
    if (result->verdict == VERDICT_REFUSED) {
        return STANDING_REFUSED;
    }
    if (verdict_passes(result->verdict)) {
        return pin ? STANDING_FIXED : STANDING_PASS;
    }
    if (!pin) {
        return STANDING_NEW;
    }
    bool same =
        pin->verdict == result->verdict && signature_matches(pin->signature, result->signature);
    return same ? STANDING_KNOWN : STANDING_CHANGED;
}

/* A person who deletes one of an entry's other reasons gives its results the main one. */
static void apply_pin(const KnownGaps *gaps, const Pin *pin, Run *run, Result *result) {
    const Entry *entry = g_tree_lookup(gaps->causes, pin->cause);
    g_assert(entry);
    const char *other = pin->label ? g_tree_lookup(entry->other_reasons, pin->label) : NULL;
    result->reason = run_keep_shared(run, other ? other : entry->reason);
    result->link = run_keep_shared(run, entry->link);
}

/* Quarantine excuses a crash or a hang alone. An answer that differs still needs its pin. */
static void apply_quarantine(const Entry *entry, Run *run, Result *result) {
    result->quarantine = run_keep_shared(run, entry->reason);
    if (verdict_is_breakdown(result->verdict) || result->standing == STANDING_PASS) {
        result->standing = STANDING_QUARANTINED;
        result->link = run_keep_shared(run, entry->link);
    }
}

void known_gaps_apply(const KnownGaps *gaps, Run *run) {
    GTree *pins = pins_on(gaps->pins, run->airflow);
    for (size_t i = 0; i < run->results->len; i++) {
        Result *result = run_result(run, i);
        const Pin *pin = g_tree_lookup(pins, result->id);
        result->standing = standing_beside(pin, result);
        result->reason = result->link = result->quarantine = NULL;
        if (pin) {
            apply_pin(gaps, pin, run, result);
        }
        const Entry *entry = g_tree_lookup(gaps->quarantine, result->id);
        if (!entry) {
            entry = g_tree_lookup(gaps->quarantine, result->case_id);
        }
        if (entry) {
            apply_quarantine(entry, run, result);
        }
    }
}

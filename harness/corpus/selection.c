/* Selects scenarios by the command line. Each selector is a way to list the words that a scenario
 * goes by. Matching and suggesting the nearest word both follow from that list. */
#include "corpus/selection.h"

#include "corpus/catalogue.h"
#include "support/failure.h"
#include "support/spelling.h"

enum { MOST_WORDS_LISTED = 30 };

/* The scenario's word number `index`, or NULL past the last. */
typedef const char *WordAt(const CaseScenario *scenario, size_t index);

typedef struct {
    const char *subject; /* completes "no ... 'word'" */
    WordAt *word_at;
    bool by_part; /* any part of a word matches, in either case */
} Selector;

static const char *family_at(const CaseScenario *scenario, size_t index) {
    return index == 0 ? scenario->owner->family : NULL;
}

static const char *tag_at(const CaseScenario *scenario, size_t index) {
    return scenario->owner->tags[index];
}

static const char *name_at(const CaseScenario *scenario, size_t index) {
    return index == 0 ? scenario->owner->name : NULL;
}

static const char *id_at(const CaseScenario *scenario, size_t index) {
    const char *ids[] = {scenario->owner->id, scenario->id, NULL};
    return ids[index];
}

static const char *path_at(const CaseScenario *scenario, size_t index) {
    return index == 0 ? case_path_name(scenario->path) : NULL;
}

static const char *argument_at(const CaseScenario *scenario, size_t index) {
    return index == 0 ? scenario->owner->family : id_at(scenario, index - 1);
}

static bool holds_in_any_case(const char *text, const char *part) {
    g_autofree char *folded_text = g_utf8_casefold(text, -1);
    g_autofree char *folded_part = g_utf8_casefold(part, -1);
    return strstr(folded_text, folded_part) != NULL;
}

static bool matches(Selector selector, const CaseScenario *scenario, const char *wanted) {
    const char *word;
    for (size_t i = 0; (word = selector.word_at(scenario, i)); i++) {
        if (g_str_equal(word, wanted) || (selector.by_part && holds_in_any_case(word, wanted))) {
            return true;
        }
    }
    return false;
}

/* What to suggest when nothing matches `wanted`. The caller frees it. */
static char *hint_for(Selector selector, const GPtrArray *scenarios, const char *wanted) {
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    for (size_t i = 0; i < scenarios->len; i++) {
        const char *word;
        for (size_t j = 0; (word = selector.word_at(scenarios->pdata[i], j)); j++) {
            if (g_hash_table_add(seen, (char *)word)) {
                g_ptr_array_add(known, (char *)word);
            }
        }
    }
    bool listable = known->len > 0 && known->len <= MOST_WORDS_LISTED;
    g_ptr_array_add(known, NULL);
    const char *const *words = (const char *const *)known->pdata;
    if (listable || nearest_word(wanted, words)) {
        return spelling_hint(wanted, words);
    }
    return g_strdup("see 'airpact list'");
}

/* Adds to `picked` the scenarios that match `wanted`. It is an error if none does. */
static bool pick(Selector selector, const char *wanted, const GPtrArray *scenarios,
                 GHashTable *picked, GError **error) {
    bool found = false;
    for (size_t i = 0; i < scenarios->len; i++) {
        if (matches(selector, scenarios->pdata[i], wanted)) {
            g_hash_table_add(picked, scenarios->pdata[i]);
            found = true;
        }
    }
    if (found) {
        return true;
    }
    g_autofree char *hint = hint_for(selector, scenarios, wanted);
    return set_error(error, "no case selected: there is no %s '%s'; %s", selector.subject, wanted,
                     hint);
}

bool selection_pick(const char *word, const GPtrArray *scenarios, GHashTable *picked,
                    GError **error) {
    return pick((Selector){"file, folder, family or id", argument_at}, word, scenarios, picked,
                error);
}

void keep_picked(GPtrArray *scenarios, GHashTable *picked) {
    guint kept = 0;
    for (size_t i = 0; i < scenarios->len; i++) {
        if (g_hash_table_contains(picked, scenarios->pdata[i])) {
            scenarios->pdata[kept++] = scenarios->pdata[i];
        }
    }
    g_ptr_array_set_size(scenarios, (gint)kept);
}

/* Keeps the scenarios that match one of `words`, or all if `words` is NULL. */
static bool narrow(Selector selector, char **words, GPtrArray *scenarios, GError **error) {
    if (!words) {
        return true;
    }
    g_autoptr(GHashTable) picked = g_hash_table_new(NULL, NULL);
    for (; *words; words++) {
        if (!pick(selector, *words, scenarios, picked, error)) {
            return false;
        }
    }
    keep_picked(scenarios, picked);
    return true;
}

static bool check_tiers(char *const *tiers, GError **error) {
    for (; *tiers; tiers++) {
        if (!g_strv_contains(TIER_NAMES, *tiers)) {
            g_autofree char *hint = spelling_hint(*tiers, TIER_NAMES);
            return set_error(error, "no case selected: there is no tier '%s'; %s", *tiers, hint);
        }
    }
    return true;
}

/* Keeps the probes of the features in `tiers`, which stand for the rest of the bundled corpus, and
 * those of the user's own scenarios that are of such a tier. */
static bool keep_tiers(char **tiers, GPtrArray *scenarios, GError **error) {
    g_autoptr(Catalogue) catalogue = check_tiers(tiers, error) ? catalogue_load(error) : NULL;
    if (!catalogue) {
        return false;
    }
    g_autoptr(GHashTable) picked = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < scenarios->len; i++) {
        CaseScenario *scenario = scenarios->pdata[i];
        const Case *owner = scenario->owner;
        if (owner->file->bundled && !owner->probes) {
            continue;
        }
        Tier tier = owner->probes ? owner->probes->tier : catalogue_tier_of(catalogue, scenario);
        if (g_strv_contains((const char **)tiers, TIER_NAMES[tier])) {
            g_hash_table_add(picked, scenario);
        }
    }
    keep_picked(scenarios, picked);
    return scenarios->len > 0 ||
           set_error(error, "no case selected: of the bundled corpus --tier takes only the family "
                            "'features', and no other case here is of that tier");
}

/* The shard of a case, from 1 to `count`. It depends on the id alone, so adding a case moves no
 * other. */
static guint64 shard_of(const Case *item, guint64 count) {
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA1, item->id, -1);
    digest[2 * sizeof(guint32)] = '\0';
    return g_ascii_strtoull(digest, NULL, 16) % count + 1;
}

bool parse_shard(const char *shard, guint64 *index, guint64 *count) {
    g_auto(GStrv) parts = g_strsplit(shard, "/", 2);
    return g_strv_length(parts) == 2 &&
           g_ascii_string_to_unsigned(parts[1], 10, 1, G_MAXUINT32, count, NULL) &&
           g_ascii_string_to_unsigned(parts[0], 10, 1, *count, index, NULL);
}

static bool keep_shard(const char *shard, GPtrArray *scenarios, GError **error) {
    guint64 index;
    guint64 count;
    if (!parse_shard(shard, &index, &count)) {
        return set_error(error, "--shard takes I/N with I from 1 to N, such as 2/4, not '%s'",
                         shard);
    }
    g_autoptr(GHashTable) picked = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < scenarios->len; i++) {
        CaseScenario *scenario = scenarios->pdata[i];
        if (shard_of(scenario->owner, count) == index) {
            g_hash_table_add(picked, scenario);
        }
    }
    keep_picked(scenarios, picked);
    if (scenarios->len == 0) {
        return set_error(error, "no case selected: shard %s is empty; use fewer shards", shard);
    }
    return true;
}

static void add_to_digest(GChecksum *digest, const GPtrArray *scenarios) {
    for (size_t i = 0; i < scenarios->len; i++) {
        const CaseScenario *scenario = scenarios->pdata[i];
        g_checksum_update(digest, (const guchar *)scenario->id, (gssize)strlen(scenario->id) + 1);
    }
}

bool selection_apply(const Selection *selection, GPtrArray *scenarios, GError **error) {
    if (!narrow((Selector){"family", family_at}, selection->families, scenarios, error) ||
        !narrow((Selector){"tag", tag_at}, selection->tags, scenarios, error) ||
        !narrow((Selector){"name with", name_at, true}, selection->names, scenarios, error) ||
        !narrow((Selector){"id", id_at}, selection->ids, scenarios, error) ||
        !narrow((Selector){"path", path_at}, selection->paths, scenarios, error)) {
        return false;
    }
    if (scenarios->len == 0) {
        return set_error(error, "no case selected: a list of families or paths is empty");
    }
    if (selection->tiers && !keep_tiers(selection->tiers, scenarios, error)) {
        return false;
    }
    if (selection->digest) {
        add_to_digest(selection->digest, scenarios);
    }
    return !selection->shard || keep_shard(selection->shard, scenarios, error);
}

bool selection_narrows(const Selection *selection) {
    return selection->families || selection->tags || selection->names || selection->ids ||
           selection->paths || selection->tiers;
}

void selection_clear(Selection *selection) {
    g_strfreev(selection->families);
    g_strfreev(selection->tags);
    g_strfreev(selection->names);
    g_strfreev(selection->ids);
    g_strfreev(selection->paths);
    g_strfreev(selection->tiers);
    g_free(selection->shard);
    g_clear_pointer(&selection->digest, g_checksum_free);
}

/* Sums up a run. "Safe to ship" is a claim, so it is made only of the whole corpus, all of it
 * judged, on a target that executed most of it. */
#include "judge/summary.h"

#include "support/terminal.h"

const char *const FEATURE_STATUS_NAMES[] = {"failed", "blocked", "untested", "passed", NULL};

bool verdict_has_column(const Tally *total, Verdict verdict) {
    return verdict == VERDICT_MATCH || verdict == VERDICT_SILENT || total->verdicts[verdict] > 0;
}

/* A runtime that executes next to nothing is never silently wrong, so that proves nothing. NULL
 * when it executed at least half of the tasks that it should have. */
static char *too_few_executed(const Run *run) {
    size_t executed = 0;
    size_t due = 0;
    for (size_t i = 0; i < run->results->len; i++) {
        const Result *result = run_result(run, i);
        /* A passing result keeps no answer of Airflow's, but has ended as that did. */
        bool passes = verdict_passes(result->verdict);
        bool is_due = passes ? result->target.executed : result_held_to(result)->executed;
        due += is_due;
        executed += is_due && passes;
    }
    if (executed > 0 && 2 * executed >= due) {
        return NULL;
    }
    return g_strdup_printf(
        "Not proven safe: it executed %zu of the %zu task%s that Airflow executes.", executed, due,
        plural(due));
}

/* Why a run in which nothing was silently wrong still proves too little, or NULL. */
static char *lack_of_proof(const Run *run, const Tally *total) {
    const size_t *counts = total->verdicts;
    size_t unjudged = counts[VERDICT_CRASH] + counts[VERDICT_TIMEOUT] + counts[VERDICT_UNRECORDED];
    if (unjudged > 0) {
        return g_strdup_printf("Not proven safe: %zu of %zu results could not be judged.", unjudged,
                               total->results);
    }
    for (size_t i = 0; i < run->results->len; i++) {
        if (run_result(run, i)->quarantine) {
            return g_strdup("Not proven safe: a case is quarantined.");
        }
    }
    size_t not_checked = unchecked_count(run->not_checked);
    if (not_checked > 0) {
        return g_strdup_printf("Not proven safe: %zu place%s in your DAGs could not be fully "
                               "checked, and the corpus did not run.",
                               not_checked, plural(not_checked));
    }
    if (run->scope == SCOPE_DAGS) {
        return g_strdup("Not proven safe: your DAGs' templates ran, and the corpus did not.");
    }
    if (run->scope != SCOPE_CORPUS || run->shard) {
        return g_strdup_printf("Not proven safe: that takes the whole corpus, and this is a "
                               "selection of %zu result%s.",
                               total->results, plural(total->results));
    }
    if (2 * counts[VERDICT_REFUSED] > total->results) {
        return g_strdup_printf("Not proven safe: it refuses %zu of the %zu results.",
                               counts[VERDICT_REFUSED], total->results);
    }
    return too_few_executed(run);
}

/* What a claim of safety does not cover, as sentences to follow it. The caller frees it. */
static char *limits_of_claim(const Run *run, const Tally *total) {
    GString *limits = g_string_new(NULL);
    size_t refused = total->verdicts[VERDICT_REFUSED];
    if (refused > 0) {
        g_autofree char *share = share_in_words(refused, total->results);
        g_string_printf(limits, " That leaves out the %s that it refuses.", share);
    }
    if (run->waived_rules) {
        g_string_append(limits, " It was not held to the whole render contract.");
    }
    return g_string_free(limits, FALSE);
}

static char *shipping_advice(const Run *run, const Tally *total) {
    const size_t *counts = total->verdicts;
    size_t silent = counts[VERDICT_SILENT];
    size_t breaches = counts[VERDICT_BREACH];
    size_t failing = counts[VERDICT_LOUD] + counts[VERDICT_UNSUPPORTED];
    if (silent + breaches > 0) {
        return g_strdup_printf(
            "Not safe to ship: %zu silently wrong, %zu in breach of the render contract.", silent,
            breaches);
    }
    char *doubt = lack_of_proof(run, total);
    if (doubt) {
        return doubt;
    }
    g_autofree char *limits = limits_of_claim(run, total);
    if (failing > 0) {
        return g_strdup_printf(
            "Safe to ship: nothing is silently wrong; %zu result%s with a loud failure.%s", failing,
            plural(failing), limits);
    }
    return g_strconcat("Safe to ship: every result is Airflow's, or deviates as declared.", limits,
                       NULL);
}

static void count(Tally *tally, const Result *result) {
    tally->results++;
    tally->verdicts[result->verdict]++;
    tally->parity[result->parity]++;
    tally->known += result->standing == STANDING_KNOWN;
    tally->quarantined += result->standing == STANDING_QUARANTINED;
    tally->fixed += result->standing == STANDING_FIXED;
    tally->unexpected += !result_is_expected(result);
}

/* The zeroed group of `size` bytes that `key` has in `index`, added to `groups` when it is new. */
static void *group_for(GHashTable *index, const char *key, GPtrArray *groups, size_t size) {
    void *group = g_hash_table_lookup(index, key);
    if (!group) {
        group = g_malloc0(size);
        g_ptr_array_add(groups, group);
        g_hash_table_insert(index, g_strdup(key), group);
    }
    return group;
}

/* Whether it was written to show the very feature that explains it. */
static bool is_own_probe(const Result *result) {
    return result->probes.name && g_strcmp0(result->root.feature.name, result->probes.name) == 0;
}

static bool is_better_example(const Result *result, const Result *best) {
    if (result_is_expected(result) != result_is_expected(best)) {
        return !result_is_expected(result);
    }
    if (result->root.harm != best->root.harm) {
        return result->root.harm < best->root.harm;
    }
    if (is_own_probe(result) != is_own_probe(best)) {
        return is_own_probe(result);
    }
    return result_size(result) < result_size(best);
}

static int by_use(const void *left, const void *right) {
    const KeptFeature *a = &((const CausePart *)left)->feature;
    const KeptFeature *b = &((const CausePart *)right)->feature;
    if (a->repositories != b->repositories) {
        return THREE_WAY(b->repositories, a->repositories);
    }
    return strcmp(a->name, b->name);
}

static void add_to_part(Cause *cause, KeptFeature feature) {
    if (!cause->parts) {
        cause->parts = g_array_new(FALSE, FALSE, sizeof(CausePart));
    }
    CausePart part = {feature, 1};
    guint found;
    if (g_array_binary_search(cause->parts, &part, by_use, &found)) {
        g_array_index(cause->parts, CausePart, found).results++;
        return;
    }
    g_array_sort(g_array_append_val(cause->parts, part), by_use);
    cause->feature = g_array_index(cause->parts, CausePart, 0).feature;
}

static void cause_free(void *cause) {
    g_clear_pointer(&((Cause *)cause)->parts, g_array_unref);
    g_free(cause);
}

static void add_to_cause(Summary *summary, GHashTable *index, const Result *result) {
    const char *key = result_cause_key(result);
    Cause *cause = group_for(index, key, summary->causes, sizeof *cause);
    if (cause->results == 0) {
        const RootCause *root = &result->root;
        *cause = (Cause){key, result->cause, root->fix, root->feature, root->harm, result->verdict};
    }
    if (result->root.area && result->root.feature.name) {
        add_to_part(cause, result->root.feature);
    }
    cause->harm = MIN(cause->harm, result->root.harm);
    cause->verdict = MIN(cause->verdict, result->verdict);
    cause->results++;
    cause->lost_results += result->lost != NULL;
    cause->unexpected += !result_is_expected(result);
    if (!cause->example || is_better_example(result, cause->example)) {
        cause->example = result;
    }
}

static FeatureStatus status_of(const FeatureTally *tally) {
    if (tally->failed > 0) {
        return FEATURE_FAILED;
    }
    if (tally->blocked > 0) {
        return FEATURE_BLOCKED;
    }
    return tally->passed > 0 ? FEATURE_PASSED : FEATURE_UNTESTED;
}

static void add_to_feature(Summary *summary, GHashTable *index, const Result *probe) {
    FeatureTally *tally = group_for(index, probe->probes.name, summary->features, sizeof *tally);
    tally->feature = probe->probes;
    tally->probes++;
    if (is_own_probe(probe)) {
        tally->failed++;
    } else if (verdict_passes(probe->parity)) {
        /* A breach counts against the feature of its rule, and not against this one. */
        tally->passed++;
    } else if (probe->cause) {
        tally->blocked++;
    }
    tally->status = status_of(tally);
}

static int by_family(const void *a, const void *b) {
    return strcmp((*(Tally *const *)a)->family, (*(Tally *const *)b)->family);
}

static int by_harm(const void *left, const void *right) {
    const Cause *a = *(Cause *const *)left;
    const Cause *b = *(Cause *const *)right;
    if (a->harm != b->harm) {
        return THREE_WAY(a->harm, b->harm);
    }
    if (a->feature.repositories != b->feature.repositories) {
        return THREE_WAY(b->feature.repositories, a->feature.repositories);
    }
    if (a->results != b->results) {
        return THREE_WAY(b->results, a->results);
    }
    return strcmp(a->key, b->key);
}

static int by_verdict(const void *a, const void *b) {
    return THREE_WAY((*(Result *const *)a)->verdict, (*(Result *const *)b)->verdict);
}

Summary *summarise(const Run *run) {
    Summary *summary = g_new0(Summary, 1);
    summary->families = g_ptr_array_new_with_free_func(g_free);
    summary->causes = g_ptr_array_new_with_free_func(cause_free);
    summary->features = g_ptr_array_new_with_free_func(g_free);
    summary->unexpected = g_ptr_array_new();
    summary->quarantined = g_ptr_array_new();
    g_autoptr(GHashTable) families = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) causes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) features = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < run->results->len; i++) {
        Result *result = run_result(run, i);
        Tally *family = group_for(families, result->family, summary->families, sizeof *family);
        family->family = result->family;
        count(family, result);
        count(&summary->total, result);
        summary->ran_in_bash += result->ran_in_bash;
        if (result->probes.name) {
            add_to_feature(summary, features, result);
        }
        if (result->cause) {
            add_to_cause(summary, causes, result);
        }
        if (result->quarantine) {
            g_ptr_array_add(summary->quarantined, result);
        }
        if (!result_is_expected(result)) {
            g_ptr_array_add(summary->unexpected, result);
        }
    }
    g_ptr_array_sort(summary->families, by_family);
    g_ptr_array_sort(summary->causes, by_harm);
    g_ptr_array_sort(summary->unexpected, by_verdict);
    summary->declared = declared_in(run);
    summary->passed = run_passed(run);
    summary->advice = shipping_advice(run, &summary->total);
    summary->changes = changes_since(run->earlier, run);
    return summary;
}

void summary_free(Summary *summary) {
    g_ptr_array_unref(summary->families);
    g_ptr_array_unref(summary->causes);
    g_ptr_array_unref(summary->features);
    g_ptr_array_unref(summary->unexpected);
    g_ptr_array_unref(summary->quarantined);
    g_array_unref(summary->changes);
    declared_clear(&summary->declared);
    g_free(summary->advice);
    g_free(summary);
}

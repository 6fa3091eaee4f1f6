/* Generates, judges, shrinks and groups. Memory does not grow with the count: templates
 * go a batch at a time, and only findings that may yet be shrunk are kept. */
#include "analysis/explore/explore.h"

#include "analysis/explore/shrink.h"
#include "judge/outcome.h"

enum {
    BATCH = 5000,
    /* Templates in a row that share a setting. Off the operator path each costs an attempt. */
    OPERATOR_RUN = 100,
    OTHER_RUN = 3,
};

Generator generator_start(const Grammar *grammar, guint32 seed) {
    return (Generator){grammar, seed, g_rand_new_with_seed(seed)};
}

Trial *generator_next(Generator *generator) {
    if (generator->remaining == 0) {
        g_clear_pointer(&generator->setting, setting_unref);
        generator->setting = setting_generate(generator->grammar->settings, generator->random);
        generator->remaining = generator->setting->path == PATH_OPERATOR ? OPERATOR_RUN : OTHER_RUN;
    }
    generator->remaining--;
    Tree *tree = tree_generate(generator->grammar, generator->random);
    Trial *trial = trial_new(generator->setting, tree);
    tree_unref(tree);
    return trial;
}

void generator_clear(Generator *generator) {
    g_clear_pointer(&generator->random, g_rand_free);
    g_clear_pointer(&generator->setting, setting_unref);
}

/* Judges the whole batch quickly, and then confirms each finding in an attempt of its own. */
static bool judge_batch(const Runtimes *runtimes, const GPtrArray *batch, GError **error) {
    if (!trials_judge_batched(runtimes, batch, error)) {
        return false;
    }
    g_autoptr(GPtrArray) unconfirmed = g_ptr_array_new();
    for (size_t i = 0; i < batch->len; i++) {
        Trial *trial = batch->pdata[i];
        /* On the other paths it had its own attempt already. */
        if (trial_differs(trial) && trial->setting->path == PATH_OPERATOR) {
            g_ptr_array_add(unconfirmed, trial);
        }
    }
    return trials_confirm(runtimes, unconfirmed, error);
}

static void tally(Exploration *exploration, const Trial *trial) {
    exploration->tried++;
    exploration->verdicts[trial->ruling.verdict]++;
    exploration->rendered += trial->stock.executed;
}

/* Sets `*is_known` to whether the root cause of a finding is among the known gaps, and was
 * accepted for as much harm as the finding does. */
static bool look_up_cause(const ExplorationPlan *plan, Trial *finding, bool *is_known,
                          GError **error) {
    const Ruling *ruling = &finding->ruling;
    *is_known = false;
    if (!plan->accepted || !verdict_is_gap(ruling->verdict)) {
        return true;
    }
    g_autofree char *line = trial_scenario(finding);
    g_auto(SentScenario) scenario = sent_scenario_parse(text_of(line));
    Difference difference = {.scenario = &scenario,
                             .airflow = &finding->predicted,
                             .target = &finding->observation,
                             .verdict = ruling->verdict,
                             .parity = ruling->parity,
                             .rule = ruling->rule,
                             .symptom = ruling->cause};
    const char *key;
    if (!diagnose(plan->diagnosis, &difference, &key, error)) {
        return false;
    }
    const Extent *extent = g_hash_table_lookup(plan->accepted, key);
    unsigned rules = ruling->rule ? rule_bit(ruling->rule) | ruling->later_rules : 0;
    *is_known =
        extent && (extent->executes || !finding->observation.executed) && !(rules & ~extent->rules);
    return true;
}

/* The worst verdict first, and a cause's findings together, from the smallest. */
static int compare_findings(gconstpointer a, gconstpointer b) {
    const Ruling *left = &(*(Trial *const *)a)->ruling;
    const Ruling *right = &(*(Trial *const *)b)->ruling;
    if (left->verdict != right->verdict) {
        return (int)left->verdict - (int)right->verdict;
    }
    int order = strcmp(left->cause, right->cause);
    return order != 0 ? order : compare_template_sizes(a, b);
}

/* Keeps `most`: the smallest of every cause, then the next of every cause, and so on. */
static void keep_smallest(GPtrArray *findings, size_t most) {
    g_ptr_array_sort(findings, compare_findings);
    /* A finding's rank is how many smaller ones have its cause. */
    g_autofree size_t *ranks = g_new0(size_t, findings->len);
    g_autofree size_t *with_rank = g_new0(size_t, findings->len + 1);
    for (size_t i = 0; i < findings->len; i++) {
        const Trial *finding = findings->pdata[i];
        const Trial *before = i > 0 ? findings->pdata[i - 1] : NULL;
        bool continues = before && g_str_equal(before->ruling.cause, finding->ruling.cause);
        ranks[i] = continues ? ranks[i - 1] + 1 : 0;
        with_rank[ranks[i]]++;
    }
    /* Whole ranks are kept while they fit, and the first `most` of the rank that does not. */
    size_t last_rank = 0;
    for (; last_rank < findings->len && with_rank[last_rank] <= most; last_rank++) {
        most -= with_rank[last_rank];
    }
    for (size_t i = findings->len; i-- > 0;) {
        if (ranks[i] > last_rank || (ranks[i] == last_rank && with_rank[last_rank]-- > most)) {
            g_ptr_array_remove_index(findings, i);
        }
    }
}

/* Keeps the smallest of the findings that share a cause and either a template or a shape. */
static void drop_repeats(GPtrArray *findings) {
    g_ptr_array_sort(findings, compare_findings);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < findings->len;) {
        const Trial *finding = findings->pdata[i];
        g_autofree char *shape = tree_shape(finding->tree);
        if (g_hash_table_add(seen,
                             g_strconcat(finding->ruling.cause, "\t", finding->template, NULL)) &&
            g_hash_table_add(seen, g_strconcat(finding->ruling.cause, "\n", shape, NULL))) {
            i++;
        } else {
            g_ptr_array_remove_index(findings, i);
        }
    }
}

/* Adds the next trial to `batch`, and to `unjudged` if it is left for later. The first of a long
 * run is judged at once, so that a setting which the target refuses costs one template and not the
 * whole run. */
static bool add_next_trial(const Runtimes *runtimes, Generator *generator, GPtrArray *batch,
                           GPtrArray *unjudged, GError **error) {
    bool starts_a_run = generator->remaining == 0;
    Trial *trial = generator_next(generator);
    g_ptr_array_add(batch, trial);
    if (!starts_a_run || trial->setting->path != PATH_OPERATOR) {
        g_ptr_array_add(unjudged, trial);
        return true;
    }
    g_autoptr(GPtrArray) first = g_ptr_array_new();
    g_ptr_array_add(first, trial);
    if (!trials_judge(runtimes, first, error)) {
        return false;
    }
    if (trial->ruling.verdict == VERDICT_REFUSED) {
        generator->remaining = 0;
    }
    return true;
}

static bool try_batch(const Runtimes *runtimes, Generator *generator, const ExplorationPlan *plan,
                      Exploration *exploration, GError **error) {
    size_t count = MIN(BATCH, plan->count - exploration->tried);
    g_autoptr(GPtrArray) batch = g_ptr_array_new_with_free_func(trial_free);
    g_autoptr(GPtrArray) unjudged = g_ptr_array_new();
    while (batch->len < count) {
        if (!add_next_trial(runtimes, generator, batch, unjudged, error)) {
            return false;
        }
    }
    if (!judge_batch(runtimes, unjudged, error)) {
        return false;
    }
    for (size_t i = batch->len; i-- > 0;) {
        Trial *trial = batch->pdata[i];
        tally(exploration, trial);
        if (!trial_differs(trial)) {
            continue;
        }
        bool is_known;
        if (!look_up_cause(plan, trial, &is_known, error)) {
            return false;
        }
        if (is_known) {
            exploration->known++;
        } else {
            exploration->findings++;
            exploration->silent += trial->observation.executed;
            g_ptr_array_add(exploration->examples, g_ptr_array_steal_index_fast(batch, i));
        }
    }
    return true;
}

static ExplorationAnswer decide(const Exploration *exploration) {
    size_t deployed = exploration->tried - exploration->verdicts[VERDICT_REFUSED];
    if (deployed == 0 || exploration->verdicts[VERDICT_UNRECORDED] * 2 > deployed) {
        return EXPLORATION_UNPROVEN;
    }
    if (exploration->silent > 0) {
        return EXPLORATION_SILENT;
    }
    return exploration->findings > 0 ? EXPLORATION_LOUD : EXPLORATION_AGREES;
}

bool explore(const Runtimes *runtimes, Generator *generator, const ExplorationPlan *plan,
             Exploration *exploration, GError **error) {
    GPtrArray *findings = exploration->examples = g_ptr_array_new_with_free_func(trial_free);
    while (exploration->tried < plan->count) {
        if (!try_batch(runtimes, generator, plan, exploration, error)) {
            return false;
        }
        keep_smallest(findings, plan->most_shrunk);
    }
    exploration->seed = generator->seed;
    exploration->answer = decide(exploration);
    exploration->shrunk = findings->len;
    if (!shrink_templates(runtimes, generator->grammar, findings, error)) {
        return false;
    }
    drop_repeats(findings);
    return shrink_settings(runtimes, findings, error);
}

void exploration_clear(Exploration *exploration) {
    g_clear_pointer(&exploration->examples, g_ptr_array_unref);
}

/* Generates, screens, confirms, shrinks and groups. Memory does not grow with the count: templates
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
    return (Generator){grammar, g_rand_new_with_seed(seed)};
}

static json_t *choose_setting(const json_t *settings, GRand *random) {
    json_t *setting = json_deep_copy(json_object_get(settings, "always"));
    const json_t *choices = json_object_get(settings, "choices");
    for (size_t i = 0; i < json_array_size(choices); i++) {
        const json_t *options = json_array_get(choices, i);
        size_t chosen = (size_t)g_rand_int_range(random, 0, (int)json_array_size(options));
        g_autoptr(json_t) overlay = json_deep_copy(json_array_get(options, chosen));
        json_object_update_recursive(setting, overlay);
    }
    return setting;
}

Trial *generator_next(Generator *generator) {
    if (generator->remaining == 0) {
        json_decref(generator->setting);
        generator->setting = choose_setting(generator->grammar->settings, generator->random);
        generator->remaining =
            setting_path(generator->setting) == PATH_OPERATOR ? OPERATOR_RUN : OTHER_RUN;
    }
    generator->remaining--;
    Tree *tree = tree_generate(generator->grammar, generator->random);
    Trial *trial = trial_new(generator->setting, tree);
    tree_unref(tree);
    return trial;
}

void generator_clear(Generator *generator) {
    g_clear_pointer(&generator->random, g_rand_free);
    json_decref(generator->setting);
}

static bool judge_batch(const Runtimes *runtimes, const GPtrArray *batch, GError **error) {
    if (!trials_judge_batched(runtimes, batch, error)) {
        return false;
    }
    g_autoptr(GPtrArray) unconfirmed = g_ptr_array_new();
    for (size_t i = 0; i < batch->len; i++) {
        Trial *trial = batch->pdata[i];
        if (trial_differs(trial) && setting_path(trial->setting) == PATH_OPERATOR) {
            g_ptr_array_add(unconfirmed, trial);
        }
    }
    return trials_judge(runtimes, unconfirmed, error);
}

static void tally(Exploration *exploration, const Trial *trial) {
    exploration->verdicts[trial->ruling.verdict]++;
    exploration->rendered += trial->stock.executed;
    if (trial_differs(trial)) {
        exploration->findings++;
        exploration->any_silent |= trial->observation.executed;
    }
}

/* The worst verdict first, and a cause's findings together, from the smallest. */
static int compare_findings(gconstpointer a, gconstpointer b) {
    const Ruling *left = &(*(Trial *const *)a)->ruling;
    const Ruling *right = &(*(Trial *const *)b)->ruling;
    int order = (int)left->verdict - (int)right->verdict;
    order = order != 0 ? order : strcmp(left->cause, right->cause);
    return order != 0 ? order : compare_template_sizes(a, b);
}

/* Keeps `most`: the smallest of every cause, then the next of every cause, and so on. */
static void keep_smallest(GPtrArray *findings, size_t most) {
    g_ptr_array_sort(findings, compare_findings);
    g_autofree size_t *ranks = g_new0(size_t, findings->len);
    g_autofree size_t *with_rank = g_new0(size_t, findings->len + 1);
    for (size_t i = 0; i < findings->len; i++) {
        const Trial *finding = findings->pdata[i];
        const Trial *before = i > 0 ? findings->pdata[i - 1] : NULL;
        bool continues = before && g_str_equal(before->ruling.cause, finding->ruling.cause);
        ranks[i] = continues ? ranks[i - 1] + 1 : 0;
        with_rank[ranks[i]]++;
    }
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

static bool try_batch(const Runtimes *runtimes, Generator *generator, size_t count,
                      Exploration *exploration, GError **error) {
    g_autoptr(GPtrArray) batch = g_ptr_array_new_with_free_func(trial_free);
    while (batch->len < count) {
        g_ptr_array_add(batch, generator_next(generator));
    }
    if (!judge_batch(runtimes, batch, error)) {
        return false;
    }
    for (size_t i = batch->len; i-- > 0;) {
        tally(exploration, batch->pdata[i]);
        if (trial_differs(batch->pdata[i])) {
            g_ptr_array_add(exploration->examples, g_ptr_array_steal_index_fast(batch, i));
        }
    }
    return true;
}

bool explore(const Runtimes *runtimes, Generator *generator, size_t count, size_t most_shrunk,
             Exploration *exploration, GError **error) {
    GPtrArray *findings = exploration->examples = g_ptr_array_new_with_free_func(trial_free);
    for (size_t done = 0; done < count; done += BATCH) {
        if (!try_batch(runtimes, generator, MIN(BATCH, count - done), exploration, error)) {
            return false;
        }
        keep_smallest(findings, most_shrunk);
    }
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

/* A greedy search for each finding. All the searches advance together, a few candidates a round, so
 * that the pools always have work. */
#include "analysis/explore/shrink.h"

#include "judge/outcome.h"

enum {
    TEMPLATES_A_ROUND = 12,
    DEEPEST_KEY = 3, /* dag.params.table */
};

typedef struct {
    /* Adds Trials that are simpler than `finding`, the most promising first. */
    void (*propose)(const Grammar *grammar, const Trial *finding, GPtrArray *candidates);
    bool (*try)(const Runtimes *runtimes, const GPtrArray *trials, GError **error);
    bool (*keeps)(const Trial *finding, const Trial *candidate);
    size_t stride;
    bool resumes; /* after a success, what failed before need not be tried again */
} Strategy;

typedef struct {
    Trial *best;
    bool improved; /* `best` is the search's own, not the finding that it began with */
    GPtrArray *candidates;
    size_t next;
} Search;

int compare_template_sizes(gconstpointer a, gconstpointer b) {
    const char *left = (*(Trial *const *)a)->template;
    const char *right = (*(Trial *const *)b)->template;
    return strlen(left) == strlen(right) ? strcmp(left, right)
                                         : (int)strlen(left) - (int)strlen(right);
}

static bool fail_alike(Observation a, Observation b) {
    return g_str_equal(a.error.type, b.error.type);
}

/* A loud finding is at its plainest where Airflow does not fail at all. */
static bool differs_alike(const Trial *finding, const Trial *candidate) {
    bool is_plainer = finding->ruling.verdict == VERDICT_LOUD && candidate->predicted.executed;
    return candidate->ruling.verdict == finding->ruling.verdict &&
           candidate->ruling.rule == finding->ruling.rule &&
           (is_plainer || fail_alike(candidate->predicted, finding->predicted)) &&
           fail_alike(candidate->observation, finding->observation);
}

static bool answers_alike(const Trial *finding, const Trial *candidate) {
    json_t *fields = finding->predicted.fields;
    return differs_alike(finding, candidate) &&
           fail_alike(candidate->predicted, finding->predicted) &&
           g_str_equal(candidate->ruling.cause, finding->ruling.cause) &&
           (!fields || json_equal(fields, candidate->predicted.fields));
}

/* The operator path is the cheapest to search on. */
static void propose_operator(const Grammar *grammar, const Trial *finding, GPtrArray *candidates) {
    g_autoptr(json_t) setting = json_copy(finding->setting);
    if (json_object_del(setting, "path") == 0) {
        g_ptr_array_add(candidates, trial_new_variant(finding, setting, finding->template));
    }
}

static void propose_templates(const Grammar *grammar, const Trial *finding, GPtrArray *candidates) {
    g_autoptr(GPtrArray) trees = tree_simplifications(grammar, finding->tree);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < trees->len; i++) {
        Trial *trial = trial_new(finding->setting, trees->pdata[i]);
        if (strlen(trial->template) < strlen(finding->template) &&
            !g_hash_table_contains(seen, trial->template)) {
            g_hash_table_add(seen, trial->template);
            g_ptr_array_add(candidates, trial);
        } else {
            trial_free(trial);
        }
    }
    g_ptr_array_sort(candidates, compare_template_sizes);
}

/* Its tags and the text between them. No piece is empty, so dropping one always shortens it. */
static GStrv split_at_tags(const char *template) {
    g_autoptr(GRegex) piece = g_regex_new("(?s)\\{\\{.*?\\}\\}|\\{%.*?%\\}|.[^{]*", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    GPtrArray *pieces = g_ptr_array_new();
    for (bool found = g_regex_match(piece, template, 0, &match); found;
         found = g_match_info_next(match, NULL)) {
        g_ptr_array_add(pieces, g_match_info_fetch(match, 0));
    }
    g_ptr_array_add(pieces, NULL);
    return (GStrv)g_ptr_array_free(pieces, FALSE);
}

/* `pieces` joined, less `first`, `last` and, if `between` is set, all between those two. */
static void propose_without(const Trial *finding, GStrv pieces, size_t first, size_t last,
                            bool between, GPtrArray *candidates) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; pieces[i]; i++) {
        bool dropped = i == first || i == last || (between && i > first && i < last);
        g_string_append(text, dropped ? "" : pieces[i]);
    }
    g_ptr_array_add(candidates, trial_new_variant(finding, finding->setting, text->str));
}

/* One rule may write many tags, of which few matter. This leaves the tree behind, so it is last. */
static void propose_fewer_tags(const Grammar *grammar, const Trial *finding,
                               GPtrArray *candidates) {
    g_auto(GStrv) pieces = split_at_tags(finding->template);
    size_t count = g_strv_length(pieces);
    for (size_t first = 0; count > 1 && first < count; first++) {
        for (size_t last = first; last < count; last++) {
            propose_without(finding, pieces, first, last, true, candidates);
            if (last > first + 1 && g_str_has_prefix(pieces[first], "{%") &&
                g_str_has_prefix(pieces[last], "{%")) {
                propose_without(finding, pieces, first, last, false, candidates);
            }
        }
    }
    g_ptr_array_sort(candidates, compare_template_sizes);
}

/* Copies of `object` that each lack one member, or one member of a member; parents first. */
static json_t *with_one_less(json_t *object, int depth) {
    json_t *copies = json_array();
    const char *key;
    json_t *member;
    json_object_foreach(object, key, member) {
        json_t *without = json_copy(object);
        json_object_del(without, key);
        json_array_append_new(copies, without);
        g_autoptr(json_t) lesser = depth > 1 ? with_one_less(member, depth - 1) : NULL;
        for (size_t i = 0; i < json_array_size(lesser); i++) {
            json_t *copy = json_copy(object);
            json_object_set(copy, key, json_array_get(lesser, i));
            json_array_append_new(copies, copy);
        }
    }
    return copies;
}

static void propose_settings(const Grammar *grammar, const Trial *finding, GPtrArray *candidates) {
    g_autoptr(json_t) settings = with_one_less(finding->setting, DEEPEST_KEY);
    for (size_t i = 0; i < json_array_size(settings); i++) {
        g_ptr_array_add(candidates,
                        trial_new_variant(finding, json_array_get(settings, i), finding->template));
    }
}

static size_t round_end(const Search *search, const Strategy *strategy) {
    return MIN(search->next + strategy->stride, search->candidates->len);
}

static void advance(Search *search, const Strategy *strategy, const Grammar *grammar) {
    for (size_t end = round_end(search, strategy); search->next < end; search->next++) {
        if (strategy->keeps(search->best, search->candidates->pdata[search->next])) {
            if (search->improved) {
                trial_free(search->best);
            }
            search->best = g_ptr_array_steal_index(search->candidates, search->next);
            search->improved = true;
            search->next = strategy->resumes ? search->next : 0;
            g_ptr_array_set_size(search->candidates, 0);
            strategy->propose(grammar, search->best, search->candidates);
            return;
        }
    }
}

static bool run_searches(const Runtimes *runtimes, const Grammar *grammar, const Strategy *strategy,
                         Search *searches, size_t count, GError **error) {
    g_autoptr(GPtrArray) round = g_ptr_array_new();
    do {
        g_ptr_array_set_size(round, 0);
        for (Search *search = searches; search < searches + count; search++) {
            for (size_t i = search->next; i < round_end(search, strategy); i++) {
                g_ptr_array_add(round, search->candidates->pdata[i]);
            }
        }
        if (!strategy->try(runtimes, round, error)) {
            return false;
        }
        for (size_t i = 0; i < count; i++) {
            advance(&searches[i], strategy, grammar);
        }
    } while (round->len > 0);
    return true;
}

/* What was only screened is tried alone before it may replace a finding. */
static bool confirm(const Runtimes *runtimes, const Search *searches, size_t count,
                    GError **error) {
    g_autoptr(GPtrArray) results = g_ptr_array_new();
    for (size_t i = 0; i < count; i++) {
        if (searches[i].improved) {
            g_ptr_array_add(results, searches[i].best);
        }
    }
    return trials_judge(runtimes, results, error);
}

static bool shrink(const Runtimes *runtimes, const Grammar *grammar, const Strategy *strategy,
                   GPtrArray *findings, GError **error) {
    g_autofree Search *searches = g_new0(Search, findings->len);
    for (size_t i = 0; i < findings->len; i++) {
        searches[i] =
            (Search){findings->pdata[i], false, g_ptr_array_new_with_free_func(trial_free)};
        strategy->propose(grammar, searches[i].best, searches[i].candidates);
    }
    bool done =
        run_searches(runtimes, grammar, strategy, searches, findings->len, error) &&
        (strategy->try == trials_judge || confirm(runtimes, searches, findings->len, error));
    for (size_t i = 0; i < findings->len; i++) {
        if (searches[i].improved) {
            bool holds = done && differs_alike(findings->pdata[i], searches[i].best);
            trial_free(holds ? findings->pdata[i] : searches[i].best);
            findings->pdata[i] = holds ? searches[i].best : findings->pdata[i];
        }
        g_ptr_array_unref(searches[i].candidates);
    }
    return done;
}

bool shrink_templates(const Runtimes *runtimes, const Grammar *grammar, GPtrArray *findings,
                      GError **error) {
    static const Strategy PATH = {propose_operator, trials_judge, differs_alike, 1};
    static const Strategy TEMPLATE = {propose_templates, trials_judge_batched, differs_alike,
                                      TEMPLATES_A_ROUND};
    static const Strategy TAGS = {propose_fewer_tags, trials_judge_batched, differs_alike,
                                  TEMPLATES_A_ROUND};
    return shrink(runtimes, grammar, &PATH, findings, error) &&
           shrink(runtimes, grammar, &TEMPLATE, findings, error) &&
           shrink(runtimes, grammar, &TAGS, findings, error);
}

bool shrink_settings(const Runtimes *runtimes, GPtrArray *findings, GError **error) {
    static const Strategy SETTING = {propose_settings, trials_judge, answers_alike, 1, true};
    return shrink(runtimes, NULL, &SETTING, findings, error);
}

/* A greedy search for each finding. All the searches advance together, a few candidates a round, so
 * that the pools always have work. */
#include "analysis/explore/shrink.h"

#include "judge/outcome.h"

enum { TEMPLATES_A_ROUND = 12 };

/* One way to make a finding smaller. */
typedef struct {
    /* Adds Trials that are simpler than `finding`, the most promising first. */
    void (*propose)(const Grammar *grammar, const Trial *finding, GPtrArray *candidates);
    /* Puts candidates to both runtimes. */
    bool (*judge)(const Runtimes *runtimes, const GPtrArray *trials, GError **error);
    /* Whether a judged candidate may take the place of `finding`. */
    bool (*keeps)(const Trial *finding, const Trial *candidate);
    size_t per_round; /* how many of a search's candidates are judged at once */
    bool resumes;     /* after a success, what failed before need not be tried again */
} Strategy;

/* The shrinking of one finding. */
typedef struct {
    Trial *best;
    bool improved; /* `best` is the search's own, not the finding that it began with */
    GPtrArray *candidates;
    size_t next; /* the first candidate that is not tried yet */
} Search;

int compare_template_sizes(gconstpointer a, gconstpointer b) {
    const char *left = (*(Trial *const *)a)->template;
    const char *right = (*(Trial *const *)b)->template;
    if (strlen(left) != strlen(right)) {
        return strlen(left) < strlen(right) ? -1 : 1;
    }
    return strcmp(left, right);
}

static bool fail_alike(Observation a, Observation b) {
    return g_str_equal(a.error.type, b.error.type);
}

/* Whether `candidate` shows the same fault: the same verdict, with the same error types. */
static bool differs_alike(const Trial *finding, const Trial *candidate) {
    if (candidate->ruling.verdict != finding->ruling.verdict ||
        candidate->ruling.rule != finding->ruling.rule ||
        !fail_alike(candidate->observation, finding->observation)) {
        return false;
    }
    /* A loud finding is at its plainest where Airflow does not fail at all. */
    if (finding->ruling.verdict == VERDICT_LOUD && candidate->predicted.executed) {
        return true;
    }
    return fail_alike(candidate->predicted, finding->predicted);
}

/* The same, and with the same cause and the same answer from Airflow. */
static bool answers_alike(const Trial *finding, const Trial *candidate) {
    if (!differs_alike(finding, candidate) ||
        !g_str_equal(candidate->ruling.cause, finding->ruling.cause) ||
        !fail_alike(candidate->predicted, finding->predicted)) {
        return false;
    }
    const json_t *fields = finding->predicted.fields;
    return !fields || json_equal(fields, candidate->predicted.fields);
}

/* The operator path is the cheapest to search on. */
static void propose_operator(const Grammar *grammar, const Trial *finding, GPtrArray *candidates) {
    g_autoptr(Setting) setting = setting_without_path(finding->setting);
    if (setting) {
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
            /* The two may open and close a block, whose body can stay. */
            if (last > first + 1 && g_str_has_prefix(pieces[first], "{%") &&
                g_str_has_prefix(pieces[last], "{%")) {
                propose_without(finding, pieces, first, last, false, candidates);
            }
        }
    }
    g_ptr_array_sort(candidates, compare_template_sizes);
}

static void propose_settings(const Grammar *grammar, const Trial *finding, GPtrArray *candidates) {
    g_autoptr(GPtrArray) settings = setting_simplifications(finding->setting);
    for (size_t i = 0; i < settings->len; i++) {
        g_ptr_array_add(candidates,
                        trial_new_variant(finding, settings->pdata[i], finding->template));
    }
}

static size_t round_end(const Search *search, const Strategy *strategy) {
    return MIN(search->next + strategy->per_round, search->candidates->len);
}

/* Takes the first of this round's candidates that still shows the fault, and goes on from it. */
static void advance(Search *search, const Strategy *strategy, const Grammar *grammar) {
    for (size_t end = round_end(search, strategy); search->next < end; search->next++) {
        if (strategy->keeps(search->best, search->candidates->pdata[search->next])) {
            if (search->improved) {
                trial_free(search->best);
            }
            search->best = g_ptr_array_steal_index(search->candidates, search->next);
            search->improved = true;
            if (!strategy->resumes) {
                search->next = 0;
            }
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
        if (!strategy->judge(runtimes, round, error)) {
            return false;
        }
        for (size_t i = 0; i < count; i++) {
            advance(&searches[i], strategy, grammar);
        }
    } while (round->len > 0);
    return true;
}

/* What was only judged in a batch is judged alone before it may replace a finding. */
static bool confirm(const Runtimes *runtimes, const Search *searches, size_t count,
                    GError **error) {
    g_autoptr(GPtrArray) results = g_ptr_array_new();
    for (size_t i = 0; i < count; i++) {
        if (searches[i].improved) {
            g_ptr_array_add(results, searches[i].best);
        }
    }
    return trials_confirm(runtimes, results, error);
}

static bool shrink(const Runtimes *runtimes, const Grammar *grammar, const Strategy *strategy,
                   GPtrArray *findings, GError **error) {
    g_autofree Search *searches = g_new0(Search, findings->len);
    for (size_t i = 0; i < findings->len; i++) {
        searches[i] =
            (Search){findings->pdata[i], false, g_ptr_array_new_with_free_func(trial_free)};
        strategy->propose(grammar, searches[i].best, searches[i].candidates);
    }
    bool done = run_searches(runtimes, grammar, strategy, searches, findings->len, error);
    if (done && strategy->judge == trials_judge_batched) {
        done = confirm(runtimes, searches, findings->len, error);
    }
    for (size_t i = 0; i < findings->len; i++) {
        Trial *best = searches[i].best;
        if (searches[i].improved && done && differs_alike(findings->pdata[i], best)) {
            trial_free(findings->pdata[i]);
            findings->pdata[i] = best;
        } else if (searches[i].improved) {
            trial_free(best);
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

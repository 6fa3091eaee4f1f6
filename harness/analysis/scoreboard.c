/* Scores each run from its summary, and gathers the features that the runs probed. */
#include "analysis/scoreboard.h"

enum { PERCENT = 100 };

static void entrant_free(void *data) {
    Entrant *entrant = data;
    summary_free(entrant->summary);
    run_free(entrant->run);
    g_free(entrant);
}

Scoreboard *scoreboard_new(void) {
    Scoreboard *board = g_new0(Scoreboard, 1);
    board->entrants = g_ptr_array_new_with_free_func(entrant_free);
    board->features = g_array_new(FALSE, FALSE, sizeof(KeptFeature));
    return board;
}

void scoreboard_free(Scoreboard *board) {
    g_array_unref(board->features);
    g_ptr_array_unref(board->entrants);
    g_free(board);
}

const FeatureTally *entrant_feature(const Entrant *entrant, const char *name) {
    for (size_t i = 0; i < entrant->summary->features->len; i++) {
        const FeatureTally *tally = entrant->summary->features->pdata[i];
        if (g_str_equal(tally->feature.name, name)) {
            return tally;
        }
    }
    return NULL;
}

unsigned score_percent_refused(Score score) {
    if (score.refused == 0) {
        return 0;
    }
    if (score.taken == 0) {
        return PERCENT;
    }
    size_t all = score.taken + score.refused;
    size_t rounded = (score.refused * PERCENT + all / 2) / all;
    return (unsigned)CLAMP(rounded, 1, PERCENT - 1);
}

static void count(Score *score, bool is_refused, bool passes) {
    score->refused += is_refused;
    score->taken += !is_refused;
    score->passed += passes;
}

static void score_entrant(Entrant *entrant, const Catalogue *catalogue) {
    for (size_t i = 0; i < entrant->run->results->len; i++) {
        Verdict verdict = run_result(entrant->run, i)->verdict;
        if (verdict != VERDICT_UNRECORDED) { /* which says nothing of the target */
            count(&entrant->results, verdict == VERDICT_REFUSED, verdict_passes(verdict));
        }
    }
    for (size_t i = 0; i < entrant->summary->features->len; i++) {
        const FeatureTally *tally = entrant->summary->features->pdata[i];
        count(&entrant->tiers[tally->feature.tier], tally->status == FEATURE_UNTESTED,
              tally->status == FEATURE_PASSED);
    }
    for (size_t i = 0; i < catalogue->features->len; i++) {
        const Feature *feature = catalogue->features->pdata[i];
        entrant->tiers[feature->tier].not_run += !entrant_feature(entrant, feature->name);
    }
}

static int compare_features(const void *left, const void *right) {
    const KeptFeature *a = left;
    const KeptFeature *b = right;
    if (a->tier != b->tier) {
        return (int)a->tier - (int)b->tier;
    }
    if (a->repositories != b->repositories) {
        return a->repositories > b->repositories ? -1 : 1;
    }
    return strcmp(a->name, b->name);
}

static bool is_listed(const Scoreboard *board, const char *feature) {
    for (size_t i = 0; i < board->entrants->len; i++) {
        if (entrant_feature(board->entrants->pdata[i], feature)) {
            return true;
        }
    }
    return false;
}

static bool check_comparable(const Scoreboard *board, const Run *run, GError **error) {
    if (run->shard) {
        return set_error(error, "it is one shard of a run; join them with airpact merge");
    }
    if (board->airflow && !g_str_equal(board->airflow, run->airflow)) {
        return set_error(error, "it compares with Airflow %s, and the first report with %s",
                         run->airflow, board->airflow);
    }
    for (size_t i = 0; i < board->entrants->len; i++) {
        const Entrant *other = board->entrants->pdata[i];
        if (g_str_equal(other->run->target, run->target)) {
            return set_error(error, "an earlier report is of the target '%s' too", run->target);
        }
    }
    return true;
}

bool scoreboard_add(Scoreboard *board, Run *run, const Catalogue *catalogue, GError **error) {
    if (!check_comparable(board, run, error)) {
        run_free(run);
        return false;
    }
    Entrant *entrant = g_new(Entrant, 1);
    *entrant = (Entrant){run, summarise(run)};
    score_entrant(entrant, catalogue);
    for (size_t i = 0; i < entrant->summary->features->len; i++) {
        const FeatureTally *tally = entrant->summary->features->pdata[i];
        if (!is_listed(board, tally->feature.name)) {
            g_array_append_val(board->features, tally->feature);
        }
    }
    g_array_sort(board->features, compare_features);
    g_ptr_array_add(board->entrants, entrant);
    board->airflow = run->airflow;
    return true;
}

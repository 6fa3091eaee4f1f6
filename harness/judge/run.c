/* A run's memory, and whether it passed. */
#include "judge/run.h"

enum { CHUNK_BYTES = 64 * 1024 };

const char *const STANDING_NAMES[] = {"pass",  "known",       "new",     "changed",
                                      "fixed", "quarantined", "refused", NULL};
const char *const HARM_NAMES[] = {"code", "raw", "silent", "loud", "unjudged", NULL};
const char *const SCOPE_NAMES[] = {"part", "corpus", "dags", NULL};

Run *run_new(void) {
    Run *run = g_new0(Run, 1);
    run->results = g_array_new(FALSE, TRUE, sizeof(Result));
    run->stale = g_ptr_array_new();
    run->strings = g_string_chunk_new(CHUNK_BYTES);
    return run;
}

void run_free(Run *run) {
    g_clear_pointer(&run->not_checked, g_array_unref);
    json_decref(run->greeting.json);
    json_decref(run->versions.json);
    g_clear_pointer(&run->earlier, run_free);
    g_array_unref(run->results);
    g_ptr_array_unref(run->stale);
    g_string_chunk_free(run->strings);
    g_free(run);
}

const char *run_keep(Run *run, const char *text) {
    return text ? g_string_chunk_insert(run->strings, text) : NULL;
}

const char *run_keep_shared(Run *run, const char *text) {
    return text ? g_string_chunk_insert_const(run->strings, text) : NULL;
}

KeptFeature keep_feature(Run *run, const Feature *feature) {
    if (!feature) {
        return (KeptFeature){NULL};
    }
    return (KeptFeature){run_keep_shared(run, feature->name), feature->tier, feature->repositories};
}

bool run_executed_any(const Run *run) {
    for (size_t i = 0; i < run->results->len; i++) {
        if (run_result(run, i)->target.executed) {
            return true;
        }
    }
    return false;
}

bool run_check_judges_any(const Run *run, GError **error) {
    const Result *quarantined = NULL;
    for (size_t i = 0; i < run->results->len; i++) {
        const Result *result = run_result(run, i);
        if (result->standing == STANDING_QUARANTINED && !verdict_passes(result->verdict)) {
            quarantined = result;
        } else if (result->verdict != VERDICT_REFUSED) {
            return true;
        }
    }
    if (run->results->len == 0 || (run->shard && !g_str_equal(run->shard, "1/1"))) {
        return true;
    }
    if (quarantined) {
        return set_error(error, "nothing was proved: only quarantined cases ran (%s: %s)",
                         quarantined->id, VERDICT_NAMES[quarantined->verdict]);
    }
    return set_error(error,
                     "nothing was proved: the target refuses every selected case (%s for %s)",
                     run_result(run, 0)->id, run_result(run, 0)->refused_key);
}

GHashTable *run_index(const Run *run) {
    GHashTable *by_id = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < run->results->len; i++) {
        g_hash_table_insert(by_id, (char *)run_result(run, i)->id, run_result(run, i));
    }
    return by_id;
}

bool run_passed(const Run *run) {
    for (size_t i = 0; i < run->results->len; i++) {
        if (!result_is_expected(run_result(run, i))) {
            return false;
        }
    }
    return run->stale->len == 0;
}

/* Comparing two runs, result by result. */
#include "judge/changes.h"

static Standing standing_since(const Result *before, const Result *after) {
    bool passed_before = !before || verdict_passes(before->verdict);
    if (verdict_passes(after->verdict)) {
        return passed_before ? STANDING_PASS : STANDING_FIXED;
    }
    if (passed_before) {
        return STANDING_NEW;
    }
    bool same =
        before->verdict == after->verdict && g_strcmp0(before->signature, after->signature) == 0;
    return same ? STANDING_KNOWN : STANDING_CHANGED;
}

static int by_urgency(const void *left, const void *right) {
    const Change *a = left;
    const Change *b = right;
    return a->standing != b->standing ? (int)a->standing - (int)b->standing
                                      : (int)a->after->verdict - (int)b->after->verdict;
}

GArray *changes_since(const Run *earlier, const Run *run) {
    g_autoptr(GHashTable) by_id = earlier ? run_index(earlier) : NULL;
    GArray *changes = g_array_new(FALSE, FALSE, sizeof(Change));
    for (size_t i = 0; i < run->results->len; i++) {
        const Result *after = run_result(run, i);
        const Result *before = earlier ? g_hash_table_lookup(by_id, after->id) : NULL;
        Change change = {earlier ? standing_since(before, after) : after->standing, before, after};
        if (change.standing != STANDING_PASS && change.standing != STANDING_KNOWN) {
            g_array_append_val(changes, change);
        }
    }
    g_array_sort(changes, by_urgency);
    return changes;
}

size_t count_changes(const GArray *changes, Standing standing) {
    size_t count = 0;
    for (size_t i = 0; i < changes->len; i++) {
        count += g_array_index(changes, Change, i).standing == standing;
    }
    return count;
}

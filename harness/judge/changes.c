/* Comparing two runs, result by result. */
#include "judge/changes.h"

static const ChangeKind KIND_OF_STANDING[] = {
    [STANDING_PASS] = CHANGE_NONE,   [STANDING_KNOWN] = CHANGE_NONE,
    [STANDING_NEW] = CHANGE_NEW,     [STANDING_CHANGED] = CHANGE_CHANGED,
    [STANDING_FIXED] = CHANGE_FIXED, [STANDING_QUARANTINED] = CHANGE_NONE,
    [STANDING_REFUSED] = CHANGE_NONE};

static ChangeKind kind_between(const Result *before, const Result *after) {
    /* A refused result is no longer judged, which mends nothing. */
    if (after->verdict == VERDICT_REFUSED) {
        return before && before->verdict != VERDICT_REFUSED ? CHANGE_GONE : CHANGE_NONE;
    }
    bool passed_before = !before || !verdict_fails(before->verdict);
    if (verdict_passes(after->verdict)) {
        return passed_before ? CHANGE_NONE : CHANGE_FIXED;
    }
    if (passed_before) {
        return CHANGE_NEW;
    }
    bool same =
        before->verdict == after->verdict && g_strcmp0(before->signature, after->signature) == 0;
    return same ? CHANGE_NONE : CHANGE_CHANGED;
}

static int by_urgency(const void *left, const void *right) {
    const Change *a = left;
    const Change *b = right;
    if (a->kind != b->kind) {
        return THREE_WAY(a->kind, b->kind);
    }
    return THREE_WAY(latest_result(a)->verdict, latest_result(b)->verdict);
}

static void add_gone(GArray *changes, const Run *earlier, const Run *run) {
    g_autoptr(GHashTable) present = run_index(run);
    for (size_t i = 0; i < earlier->results->len; i++) {
        Change change = {CHANGE_GONE, run_result(earlier, i)};
        if (!g_hash_table_contains(present, change.before->id)) {
            g_array_append_val(changes, change);
        }
    }
}

GArray *changes_since(const Run *earlier, const Run *run) {
    g_autoptr(GHashTable) by_id = earlier ? run_index(earlier) : NULL;
    GArray *changes = g_array_new(FALSE, FALSE, sizeof(Change));
    for (size_t i = 0; i < run->results->len; i++) {
        const Result *after = run_result(run, i);
        Change change = {KIND_OF_STANDING[after->standing], NULL, after};
        if (earlier) {
            change.before = g_hash_table_lookup(by_id, after->id);
            change.kind = kind_between(change.before, after);
        }
        if (change.kind != CHANGE_NONE) {
            g_array_append_val(changes, change);
        }
    }
    if (earlier) {
        add_gone(changes, earlier, run);
    }
    g_array_sort(changes, by_urgency);
    return changes;
}

size_t count_changes(const GArray *changes, ChangeKind kind) {
    size_t count = 0;
    for (size_t i = 0; i < changes->len; i++) {
        count += g_array_index(changes, Change, i).kind == kind;
    }
    return count;
}

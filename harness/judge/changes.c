/* Comparing two runs, result by result. */
#include "judge/changes.h"

#include "judge/signature.h"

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
        before->verdict == after->verdict && signature_matches(before->signature, after->signature);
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

/* The side of a change that has a cause: the later one, unless that passes or is gone. */
static const Result *failing_result(const Change *change) {
    if (change->after && change->after->cause && change->kind != CHANGE_GONE) {
        return change->after;
    }
    return change->before && change->before->cause ? change->before : NULL;
}

static void group_free(void *data) {
    ChangeGroup *group = data;
    g_ptr_array_unref(group->changes);
    g_free(group);
}

static int by_harm(const void *left, const void *right) {
    const ChangeGroup *a = *(ChangeGroup *const *)left;
    const ChangeGroup *b = *(ChangeGroup *const *)right;
    if (a->kind != b->kind) {
        return THREE_WAY(a->kind, b->kind);
    }
    if (!a->failing || !b->failing) {
        return THREE_WAY(!a->failing, !b->failing);
    }
    if (a->failing->root.harm != b->failing->root.harm) {
        return THREE_WAY(a->failing->root.harm, b->failing->root.harm);
    }
    return THREE_WAY(b->changes->len, a->changes->len);
}

GPtrArray *group_changes(const GArray *changes) {
    GPtrArray *groups = g_ptr_array_new_with_free_func(group_free);
    g_autoptr(GHashTable) by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < changes->len; i++) {
        Change *change = &g_array_index(changes, Change, i);
        const Result *failing = failing_result(change);
        g_autofree char *key =
            g_strdup_printf("%d %s", change->kind, failing ? result_cause_key(failing) : "");
        ChangeGroup *group = g_hash_table_lookup(by_key, key);
        if (!group) {
            group = g_new(ChangeGroup, 1);
            *group = (ChangeGroup){change->kind, failing, g_ptr_array_new()};
            g_hash_table_insert(by_key, g_steal_pointer(&key), group);
            g_ptr_array_add(groups, group);
        }
        if (failing && group->failing && failing->root.harm < group->failing->root.harm) {
            group->failing = failing;
        }
        g_ptr_array_add(group->changes, change);
    }
    g_ptr_array_sort(groups, by_harm);
    return groups;
}

/* Keeps, orders and groups changes. Equal texts are kept once, so they have one address. */
#include "dags/upgrade/results.h"

#include "dags/upgrade/advice.h"

static const char *keep(DagComparison *results, const char *text) {
    return text ? g_string_chunk_insert_const(results->strings, text) : NULL;
}

/* The same of a text that may hold a user's bytes, and opaque parts. */
static const char *keep_shown(DagComparison *results, const char *text) {
    g_autofree char *labelled = text ? with_labels(text) : NULL;
    g_autofree char *valid = text ? g_utf8_make_valid(labelled, -1) : NULL;
    return keep(results, valid);
}

const char *results_moment(DagComparison *results, Timestamp moment) {
    g_autoptr(json_t) text = moment == NO_DATE ? NULL : timestamp_json(moment);
    return keep(results, json_string_value(text));
}

DagComparison *results_new(const ComparisonOptions *options) {
    DagComparison *results = g_new(DagComparison, 1);
    *results = (DagComparison){options->from,
                               options->to,
                               .changes = g_array_new(FALSE, FALSE, sizeof(FieldChange)),
                               .groups = g_array_new(FALSE, FALSE, sizeof(UpgradeGroup)),
                               .not_checked = g_array_new(FALSE, FALSE, sizeof(NotCompared)),
                               .strings = g_string_chunk_new(BUFSIZ)};
    results->at = results_moment(results, options->at);
    return results;
}

void dag_comparison_free(DagComparison *comparison) {
    g_array_unref(comparison->changes);
    g_array_unref(comparison->groups);
    g_array_unref(comparison->not_checked);
    g_string_chunk_free(comparison->strings);
    g_free(comparison);
}

bool dag_comparison_is_proof(const DagComparison *comparison) {
    for (size_t i = 0; i < comparison->not_checked->len; i++) {
        if (!g_array_index(comparison->not_checked, NotCompared, i).is_harmless) {
            return false;
        }
    }
    return !comparison->is_vacuous;
}

void results_add_change(DagComparison *results, FieldChange change) {
    change.location.file = keep(results, change.location.file ? change.location.file : "");
    const char **texts[] = {&change.dag,      &change.task,     &change.field, &change.reads,
                            &change.old_text, &change.new_text, &change.fix};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        *texts[i] = keep_shown(results, *texts[i]);
    }
    g_array_append_val(results->changes, change);
}

void results_add_not_checked(DagComparison *results, NotCompared gap) {
    gap.location.file = keep(results, gap.location.file ? gap.location.file : "");
    const char **texts[] = {&gap.dag, &gap.task, &gap.field, &gap.reason, &gap.fix};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        *texts[i] = keep_shown(results, *texts[i]);
    }
    g_array_append_val(results->not_checked, gap);
}

static int by_place(Location a, Location b) {
    int order = strcmp(a.file, b.file);
    return order ? order : location_compare(a, b);
}

static int by_texts(const char *const *a, const char *const *b, size_t count) {
    int order = 0;
    for (size_t i = 0; i < count && !order; i++) {
        order = g_strcmp0(a[i], b[i]);
    }
    return order;
}

static int by_group(const FieldChange *a, const FieldChange *b) {
    return a->fails != b->fails ? (int)a->fails - (int)b->fails : (int)a->why - (int)b->why;
}

static int order_changes(const void *left, const void *right) {
    const FieldChange *a = left;
    const FieldChange *b = right;
    int order = by_group(a, b);
    order = order ? order : by_place(a->location, b->location);
    order = order ? order : (int)a->run - (int)b->run;
    const char *first[] = {a->dag, a->task, a->field, a->reads, a->old_text, a->new_text};
    const char *second[] = {b->dag, b->task, b->field, b->reads, b->old_text, b->new_text};
    return order ? order : by_texts(first, second, COUNT_OF(first));
}

static int order_gaps(const void *left, const void *right) {
    const NotCompared *a = left;
    const NotCompared *b = right;
    int order = by_place(a->location, b->location);
    const char *first[] = {a->dag, a->task, a->field, a->reason};
    const char *second[] = {b->dag, b->task, b->field, b->reason};
    return order ? order : by_texts(first, second, COUNT_OF(first));
}

static void sort_uniquely(GArray *array, GCompareFunc order) {
    size_t size = g_array_get_element_size(array);
    guint kept = 0;
    g_array_sort(array, order);
    for (size_t i = 0; i < array->len; i++) {
        if (kept == 0 || order(array->data + (kept - 1) * size, array->data + i * size) != 0) {
            memmove(array->data + kept++ * size, array->data + i * size, size);
        }
    }
    g_array_set_size(array, kept);
}

static void count_members(UpgradeGroup *group) {
    g_autoptr(GHashTable) dags = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) tasks = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < group->change_count; i++) {
        const FieldChange *change = &group->changes[i];
        g_hash_table_add(dags, (char *)change->dag);
        if (change->task) {
            g_hash_table_add(tasks, g_strconcat(change->dag, "\n", change->task, NULL));
        }
    }
    group->dags = g_hash_table_size(dags);
    group->tasks = g_hash_table_size(tasks);
}

void results_finish(DagComparison *results) {
    sort_uniquely(results->changes, order_changes);
    sort_uniquely(results->not_checked, order_gaps);
    for (size_t i = 0; i < results->changes->len;) {
        const FieldChange *first = &g_array_index(results->changes, FieldChange, i);
        UpgradeGroup group = group_for(first->why, first->fails);
        group.changes = first;
        for (; i < results->changes->len && !by_group(first, first + group.change_count); i++) {
            group.change_count++;
        }
        count_members(&group);
        g_array_append_val(results->groups, group);
    }
}

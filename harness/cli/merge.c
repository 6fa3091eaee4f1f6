/* airpact merge: the reports of a run's shards as one. */
#include "cli/output.h"
#include "report/json.h"

static bool is_shard_of(const Run *first, const Run *shard) {
    return g_str_equal(first->target, shard->target) && g_str_equal(first->airflow, shard->airflow);
}

/* The results stay the shard's own text, so the shard must outlive `merged`. */
static bool add_shard(Run *merged, const Run *shard, GHashTable *ids, GError **error) {
    for (size_t i = 0; i < shard->results->len; i++) {
        if (!g_hash_table_add(ids, (char *)run_result(shard, i)->id)) {
            return set_error(error, "%s is in an earlier report too; give each shard once",
                             run_result(shard, i)->id);
        }
    }
    g_array_append_vals(merged->results, shard->results->data, shard->results->len);
    for (size_t i = 0; i < shard->stale->len; i++) {
        if (g_hash_table_add(ids, shard->stale->pdata[i])) {
            g_ptr_array_add(merged->stale, shard->stale->pdata[i]);
        }
    }
    merged->skipped += shard->skipped;
    merged->versions = merged->versions ? merged->versions : json_incref(shard->versions);
    return true;
}

/* A run that lacks a shard would look green for the cases that never ran. */
static bool check_complete(const GPtrArray *shards, GError **error) {
    const char *first = ((Run *)shards->pdata[0])->shard;
    const char *slash = first ? strchr(first, '/') : NULL;
    guint64 count = slash ? g_ascii_strtoull(slash + 1, NULL, 10) : 0;
    for (guint64 index = 1; index <= count; index++) {
        g_autofree char *wanted = g_strdup_printf("%" G_GUINT64_FORMAT "%s", index, slash);
        bool found = false;
        for (size_t i = 0; i < shards->len; i++) {
            found |= g_strcmp0(((Run *)shards->pdata[i])->shard, wanted) == 0;
        }
        if (!found) {
            return set_error(error, "the report of shard %s is missing", wanted);
        }
    }
    return true;
}

static int by_place(const void *left, const void *right) {
    const Result *a = left;
    const Result *b = right;
    int order = strcmp(a->file, b->file);
    return order ? order : a->line - b->line;
}

static Run *merge(const GPtrArray *shards, char **paths, GError **error) {
    const Run *first = shards->pdata[0];
    g_autoptr(Run) merged = run_new();
    merged->target = first->target;
    merged->airflow = first->airflow;
    merged->command = first->command;
    merged->greeting = json_incref(first->greeting);
    merged->deviations = json_incref(first->deviations);
    g_autoptr(GHashTable) ids = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < shards->len; i++) {
        bool added = is_shard_of(first, shards->pdata[i])
                         ? add_shard(merged, shards->pdata[i], ids, error)
                         : set_error(error, "it is of another target or Airflow than %s", paths[0]);
        if (!added) {
            g_prefix_error(error, "%s: ", paths[i]);
            return NULL;
        }
    }
    g_array_sort(merged->results, by_place);
    return check_complete(shards, error) ? g_steal_pointer(&merged) : NULL;
}

Status command_merge(GOptionContext *options, char **arguments, GError **error) {
    g_auto(Output) output = {0};
    output_add_run_options(&output, options);
    g_auto(GStrv) paths = parse_arguments(options, arguments, error);
    if (!paths || (!paths[0] && !set_error(error, "name the report.json of each shard"))) {
        return STATUS_NO_PROOF;
    }
    g_autoptr(GPtrArray) shards = g_ptr_array_new_with_free_func((GDestroyNotify)run_free);
    for (char **path = paths; *path; path++) {
        Run *shard = report_json_read(*path, error);
        if (!shard) {
            return STATUS_NO_PROOF;
        }
        g_ptr_array_add(shards, shard);
    }
    g_autoptr(Run) merged = merge(shards, paths, error);
    return merged ? output_run(&output, merged, error) : STATUS_NO_PROOF;
}

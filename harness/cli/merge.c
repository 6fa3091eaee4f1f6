/* airpact merge: the reports of a run's shards as one. It takes every shard of one run exactly
 * once, and nothing else: any other set would look green for the cases that never ran. */
#include "cli/output.h"
#include "corpus/selection.h"
#include "report/files.h"
#include "report/json.h"
#include "support/terminal.h"

typedef struct {
    guint64 index, count;
} Shard;

/* A run that was not sharded is its own only shard. */
static Shard shard_of(const Run *run) {
    Shard shard;
    if (run->shard && parse_shard(run->shard, &shard.index, &shard.count)) {
        return shard;
    }
    return (Shard){1, 1};
}

/* What shows that the two are not shards of one run, or NULL. */
static const char *mismatch(const Run *a, const Run *b) {
    if (!g_str_equal(a->target, b->target) || !g_str_equal(a->airflow, b->airflow)) {
        return "another target or Airflow";
    }
    if (g_strcmp0(a->greeting.name, b->greeting.name) != 0 ||
        g_strcmp0(a->greeting.version, b->greeting.version) != 0 ||
        a->deviations != b->deviations) {
        return "another version of the target, or other deviations,";
    }
    if (a->waived_rules != b->waived_rules) {
        return "a run with another contract";
    }
    if (shard_of(a).count != shard_of(b).count) {
        return "a run with another number of shards";
    }
    return g_strcmp0(a->selection, b->selection) == 0 ? NULL : "another selection of cases";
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
    if (!merged->versions.json) {
        merged->versions = versions_read(json_incref(shard->versions.json));
    }
    return true;
}

static bool check_complete(const GPtrArray *shards, GError **error) {
    guint64 count = shard_of(shards->pdata[0]).count;
    for (guint64 index = 1; index <= count; index++) {
        size_t found = 0;
        for (size_t i = 0; i < shards->len; i++) {
            found += shard_of(shards->pdata[i]).index == index;
        }
        if (found != 1) {
            return set_error(
                error, "the report of shard %" G_GUINT64_FORMAT "/%" G_GUINT64_FORMAT " is %s",
                index, count, found ? "given twice" : "missing");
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
    merged->id_suffices = first->id_suffices;
    merged->selection = first->selection;
    merged->scope = first->scope;
    merged->unmeasured = first->unmeasured;
    merged->not_checked = first->not_checked ? g_array_ref(first->not_checked) : NULL;
    merged->greeting = greeting_read(json_incref(first->greeting.json));
    merged->deviations = first->deviations;
    merged->waived_rules = first->waived_rules;
    g_autoptr(GHashTable) ids = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < shards->len; i++) {
        const char *other = mismatch(first, shards->pdata[i]);
        if (other) {
            set_error(error, "%s: it is of %s than %s", paths[i], other, paths[0]);
            return NULL;
        }
        if (!add_shard(merged, shards->pdata[i], ids, error)) {
            g_prefix_error(error, "%s: ", paths[i]);
            return NULL;
        }
    }
    if (merged->results->len == 0) {
        set_error(error, "these reports hold no result");
        return NULL;
    }
    g_array_sort(merged->results, by_place);
    return check_complete(shards, error) ? g_steal_pointer(&merged) : NULL;
}

static void read_shards(GPtrArray *shards, char **paths, GError **error) {
    if (!paths[0]) {
        set_error(error, "name the report.json of each shard");
    }
    for (Run *shard; *paths && (shard = report_json_read(*paths, error)); paths++) {
        g_ptr_array_add(shards, shard);
    }
}

Status command_merge(CommandLine *line, GError **error) {
    g_auto(Output) output = {0};
    output_add_run_options(&output, line);
    g_auto(GStrv) paths = command_line_parse(line, error);
    g_autoptr(GPtrArray) shards = g_ptr_array_new_with_free_func((GDestroyNotify)run_free);
    if (paths) {
        read_shards(shards, paths, error);
    }
    if (!output_begin(&output, RUN_REPORTS, line->words, error) || !paths) {
        return STATUS_NO_PROOF;
    }
    g_autoptr(Run) merged = merge(shards, paths, error);
    if (!merged || !run_check_judges_any(merged, error)) {
        return STATUS_NO_PROOF;
    }
    if (merged->scope == SCOPE_DAGS && run_passed(merged) && !run_executed_any(merged)) {
        set_error(error, "nothing was proved: every template fails, as it does on Airflow");
        return STATUS_NO_PROOF;
    }
    if (!merged->selection && shards->len > 1) {
        print_safely(stderr, "airpact: these reports do not say which cases were selected, so they "
                             "may be shards of different runs\n");
    }
    /* The analyses need the whole corpus at once, so shards have none. */
    return output_run(&output, merged, &(Analyses){0}, error);
}

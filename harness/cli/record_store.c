/* Recording. Nothing is written until both passes have answered everything. A case that its author
 * has to mend keeps what it had, and doesn't hold the others back. */
#include "airflow/release.h"
#include "cli/answers.h"
#include "cli/record.h"
#include "judge/recording/context.h"
#include "support/paths.h"
#include "support/terminal.h"

static bool context_is_due(const RecordJob *job, const json_t *versions) {
    if (!job->with_context) {
        return false;
    }
    g_autoptr(json_t) recorded = recorded_context_read(job->version, NULL);
    return job->all || !recorded ||
           (versions && !json_equal(json_object_get(recorded, "versions"), versions));
}

static bool ask_first(RecordJob *job, json_t **context, GError **error) {
    g_autoptr(Pool) pool = record_start_airflow(job, FIRST_PASS, error);
    if (!pool) {
        return false;
    }
    json_t *versions = pool_greeting(pool)->versions.json;
    plan_adopt_versions(job->plan, versions);
    if (context_is_due(job, versions)) {
        *context = discover_context(pool, error);
        if (!*context) {
            return false;
        }
    }
    return live_cases_ask(pool, job->plan->to_ask, FIRST_PASS, error);
}

static bool ask_again(RecordJob *job, GError **error) {
    g_autoptr(Pool) pool = record_start_airflow(job, SECOND_PASS, error);
    return pool && live_cases_ask(pool, job->plan->to_ask, SECOND_PASS, error);
}

static void remove_orphans(const Plan *plan) {
    for (size_t i = 0; i < plan->orphans->len; i++) {
        const Orphan *orphan = &g_array_index(plan->orphans, Orphan, i);
        g_autofree char *shown = display_path(orphan->recording->path);
        print_safely(stdout, "Removing the orphan %s from %s\n", orphan->slug, shown);
        recording_file_remove(orphan->recording, orphan->slug);
    }
}

/* Gives the number of cases refused, and puts the reasons in `mistakes`. */
static size_t store_answers(const RecordJob *job, GString *mistakes) {
    size_t refused = 0;
    for (size_t i = 0; i < job->plan->to_ask->len; i++) {
        LiveCase *live = job->plan->to_ask->pdata[i];
        const Case *item = live->item;
        g_autoptr(GError) mistake = NULL;
        if (live_case_settle(live, g_str_equal(job->version, release_newest()->version),
                             &mistake)) {
            print_case_heading("", item);
            print_answers(item, live->answers);
            recording_file_put(live->recording, item, live->answers);
        } else {
            g_string_append_printf(mistakes, "%s:%d: case '%s': %s\n", item->file->shown,
                                   item->line, item->name, mistake->message);
            refused++;
        }
    }
    return refused;
}

static bool write_changes(const RecordJob *job, const json_t *context, GError **error) {
    for (size_t i = 0; i < job->plan->recordings->len; i++) {
        const RecordingFile *recording = job->plan->recordings->pdata[i];
        if (g_hash_table_size(recording->edited) > 0 && !recording_file_write(recording, error)) {
            return false;
        }
    }
    return !context || recorded_context_write(job->version, context, error);
}

static void print_summary(const RecordJob *job, size_t refused, bool with_context) {
    size_t recorded = job->plan->to_ask->len - refused;
    if (job->plan->to_ask->len == 0 && !with_context) {
        printf("Nothing to record from Airflow %s: %zu case%s up to date.\n", job->version,
               job->plan->selected, plural(job->plan->selected));
        return;
    }
    printf("Recorded %zu case%s%s from Airflow %s.\n", recorded, plural(recorded),
           with_context ? " and the context" : "", job->version);
    if (refused > 0) {
        printf("Not recorded: %zu case%s to mend.\n", refused, plural(refused));
    }
}

Status record_store(RecordJob *job, GError **error) {
    g_autoptr(json_t) context = NULL;
    bool has_cases = job->plan->to_ask->len > 0;
    if (((has_cases || context_is_due(job, NULL)) && !ask_first(job, &context, error)) ||
        (has_cases && !ask_again(job, error))) {
        return STATUS_NO_PROOF;
    }
    g_autoptr(GString) mistakes = g_string_new(NULL);
    size_t refused = store_answers(job, mistakes);
    remove_orphans(job->plan);
    if (!write_changes(job, context, error)) {
        return STATUS_NO_PROOF;
    }
    print_summary(job, refused, context);
    fflush(stdout);
    print_safely(stderr, "%s", mistakes->str);
    return refused > 0 ? STATUS_FAILED : STATUS_PASSED;
}

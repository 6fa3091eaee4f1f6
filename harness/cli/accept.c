/* airpact accept: pins today's differences, so that a run is green until something changes. Entries
 * for cases that were not selected stay as they are. */
#include "cli/job.h"
#include "judge/known_gaps.h"
#include "support/lock.h"
#include "support/paths.h"
#include "support/terminal.h"

typedef struct {
    size_t added, changed, removed;
} Changes;

/* Why `result` may not be pinned, or NULL. */
static const char *objection_to(const Result *result, const char *reason) {
    if (result_is_expected(result) || verdict_passes(result->verdict)) {
        return NULL;
    }
    if (!verdict_is_gap(result->verdict)) {
        return "that is no answer to pin, so mend it first";
    }
    bool has_reason = reason && reason[strspn(reason, " \t\n")];
    if (result->verdict == VERDICT_BREACH && !has_reason) {
        return "a breach of the contract is accepted only with --reason";
    }
    return NULL;
}

static bool all_acceptable(const Run *run, const char *reason) {
    for (size_t i = 0; i < run->results->len; i++) {
        const Result *result = run_result(run, i);
        const char *objection = objection_to(result, reason);
        if (objection) {
            print_safely(stderr, "airpact: nothing was accepted: %s:%d: %s: %s (%s); %s\n",
                         result->file, result->line, result->id, VERDICT_NAMES[result->verdict],
                         result->cause, objection);
            return false;
        }
    }
    return true;
}

static const char *reason_for(const Result *result, const char *given) {
    if (given && *given) {
        return given;
    }
    return result->reason ? result->reason : result->cause;
}

static Changes update_gaps(GTree *gaps, const Run *run, const char *reason) {
    Changes changes = {0};
    for (size_t i = 0; i < run->stale->len; i++) {
        changes.removed += g_tree_remove(gaps, run->stale->pdata[i]) != FALSE;
    }
    for (size_t i = 0; i < run->results->len; i++) {
        const Result *result = run_result(run, i);
        if (result->standing == STANDING_FIXED) {
            g_tree_remove(gaps, result->id);
        } else if (!result_is_expected(result)) {
            known_gaps_pin(gaps, result, reason_for(result, reason));
        }
        changes.added += result->standing == STANDING_NEW;
        changes.changed += result->standing == STANDING_CHANGED;
        changes.removed += result->standing == STANDING_FIXED;
    }
    return changes;
}

/* The file is read again, since another accept may have written it during the run. */
static Status accept_run(const Job *job, Run *run, const char *reason, GError **error) {
    g_auto(FileLock) lock = lock_file(job->target->known_gaps, error);
    g_autoptr(GTree) gaps =
        lock == NO_LOCK ? NULL : known_gaps_read(job->target->known_gaps, error);
    if (!gaps) {
        return STATUS_NO_PROOF;
    }
    known_gaps_apply(gaps, run);
    if (!all_acceptable(run, reason)) {
        return STATUS_FAILED;
    }
    Changes changes = update_gaps(gaps, run, reason);
    if (!known_gaps_write(gaps, job->target->known_gaps, error)) {
        return STATUS_NO_PROOF;
    }
    g_autofree char *shown = display_path(job->target->known_gaps);
    size_t count = (size_t)g_tree_nnodes(gaps);
    print_safely(stdout, "%s: %zu known gap%s (%zu added, %zu changed, %zu removed)\n", shown,
                 count, plural(count), changes.added, changes.changed, changes.removed);
    return STATUS_PASSED;
}

Status command_accept(GOptionContext *options, char **arguments, GError **error) {
    g_auto(Job) job = {0};
    g_autofree char *reason = NULL;
    const GOptionEntry entries[] = {{"reason", 0, 0, G_OPTION_ARG_STRING, &reason,
                                     "Why the new gaps are accepted (their cause)", "TEXT"},
                                    {NULL}};
    g_option_context_add_main_entries(options, entries, NULL);
    if (!job_parse(&job, options, arguments, error) || !job_load(&job, error)) {
        return STATUS_NO_PROOF;
    }
    if (!job.target->known_gaps) {
        set_error(error,
                  "the target '%s' has no file of known gaps; add 'known: known-gaps.yaml' to "
                  "its settings",
                  job.target->name);
        return STATUS_NO_PROOF;
    }
    g_autoptr(Run) run = job_run(&job, error);
    return run ? accept_run(&job, run, reason, error) : STATUS_NO_PROOF;
}

/* airpact accept: pins today's differences, so that a run is green until something changes; or
 * quarantines cases. The known gaps are read again under a lock, since another accept may have
 * written them during the run. */
#include "cli/job.h"
#include "cli/version.h"
#include "judge/acceptance.h"
#include "judge/known_file.h"
#include "report/json.h"
#include "support/lock.h"
#include "support/paths.h"
#include "support/terminal.h"

enum { OBJECTIONS_SHOWN = 10 };

/* It owns its members. */
typedef struct {
    char *from;
    char *reason;
    char *link;
    GStrv causes;
    GStrv quarantine;
    gboolean allow_silent;
} Options;

static void options_clear(Options *given) {
    g_free(given->from);
    g_free(given->reason);
    g_free(given->link);
    g_strfreev(given->causes);
    g_strfreev(given->quarantine);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_clear)

static bool parse(Options *given, Job *job, CommandLine *line, GError **error) {
    const GOptionEntry entries[] = {
        {"from", 0, 0, G_OPTION_ARG_FILENAME, &given->from,
         "Accept this report.json, and run nothing", "FILE"},
        {"reason", 0, 0, G_OPTION_ARG_STRING, &given->reason,
         "Why the new gaps are accepted (their cause)", "TEXT"},
        {"link", 0, 0, G_OPTION_ARG_STRING, &given->link, "Where the new gaps are tracked", "URL"},
        {"cause", 0, 0, G_OPTION_ARG_STRING_ARRAY, &given->causes, "Accept only this root cause",
         "KEY"},
        {"allow-silent", 0, 0, G_OPTION_ARG_NONE, &given->allow_silent,
         "Accept that a loud gap has become silent"},
        {"quarantine", 0, 0, G_OPTION_ARG_STRING_ARRAY, &given->quarantine,
         "Only set aside this case, which crashes or hangs", "ID"},
        {NULL}};
    command_line_add(line, entries);
    if (!job_parse(job, line, error)) {
        return false;
    }
    if (given->reason && !*g_strstrip(given->reason)) {
        g_clear_pointer(&given->reason, g_free);
    }
    bool selects = selection_narrows(&job->selection) || job->selection.shard;
    if (given->from && (selects || job->operands[0])) {
        return set_error(error, "--from accepts a whole report, so it takes no cases or selectors; "
                                "narrow it with --cause");
    }
    if (given->quarantine && (selects || given->causes || given->from)) {
        return set_error(error, "--quarantine names its cases itself and pins nothing, so it takes "
                                "no selector, --cause or --from");
    }
    return !given->quarantine || given->reason || set_error(error, "--quarantine needs a --reason");
}

/* What shows that `run` is not one of the job's target, or NULL. */
static const char *misfit(const Job *job, const Run *run) {
    if (run->scope == SCOPE_DAGS) {
        return "it is of a run with --dags, to which known gaps don't apply";
    }
    if (!g_str_equal(run->target, job->target->name)) {
        return "it is of another target";
    }
    if (!g_str_equal(run->airflow, job->airflow)) {
        return "it is of another Airflow";
    }
    if (run->deviations != job->target->deviations) {
        return "the target has declared other deviations since";
    }
    if (run->waived_rules != job->target->waived_rules) {
        return "the target has named other rules of the contract since";
    }
    for (size_t i = 0; i < run->results->len; i++) {
        const Result *result = run_result(run, i);
        bool is_whole = result->cause && *result_cause_key(result) && *result->cause &&
                        *result->id && result->signature && *result->signature;
        if (verdict_is_gap(result->verdict) && !is_whole) {
            return "a result that differs lacks its \"cause\" or its \"got\"";
        }
    }
    return run->results->len > 0 ? NULL : "it holds no result";
}

/* The report names the target and the Airflow, where the command line does not. */
static Run *read_report(Job *job, const char *path, GError **error) {
    g_autoptr(Run) run = report_json_read(path, error);
    if (!run) {
        return NULL;
    }
    job->target_name = job->target_name ? job->target_name : g_strdup(run->target);
    job->airflow = g_strdup(job->given.airflow ? job->given.airflow : run->airflow);
    if (!g_str_equal(job->airflow, run->airflow)) {
        settle_airflow_version(&job->airflow, NULL);
    }
    if (!job_load_config(job, error)) {
        return NULL;
    }
    const char *problem = misfit(job, run);
    if (problem) {
        set_error(error, "%s cannot be accepted: %s", path, problem);
        return NULL;
    }
    return g_steal_pointer(&run);
}

static bool check_cause(const Run *run, const char *key, GError **error) {
    const char *area = NULL;
    for (size_t i = 0; i < run->results->len; i++) {
        const Result *result = run_result(run, i);
        if (g_strcmp0(result_cause_key(result), key) == 0) {
            return true;
        }
        if (g_strcmp0(result->root.feature.name, key) == 0) {
            area = result->root.area;
        }
    }
    if (area) {
        return set_error(error, "'%s' is a part of the cause '%s'; give that to accept all of it",
                         key, area);
    }
    return set_error(
        error, "no result has the cause '%s'; give a `key` from the `causes` of report.json", key);
}

static bool check_causes(const Run *run, char **causes, GError **error) {
    for (char **cause = causes; cause && *cause; cause++) {
        if (!check_cause(run, *cause, error)) {
            return false;
        }
    }
    return true;
}

/* Prints the first objections, and says whether there was any. */
static bool report_objections(const KnownGaps *gaps, const Run *run, const Consent *consent) {
    size_t count = 0;
    for (size_t i = 0; i < run->results->len; i++) {
        const Result *result = run_result(run, i);
        const char *objection = objection_to(gaps, run, result, consent);
        if (objection && count++ < OBJECTIONS_SHOWN) {
            print_safely(stderr, "%s:%d: %s: %s (%s); %s\n", result->file, result->line, result->id,
                         VERDICT_NAMES[result->verdict],
                         result->cause ? result_cause_key(result) : "no cause", objection);
        }
    }
    if (count > 0) {
        print_safely(stderr, "airpact: nothing was accepted, because of %zu result%s\n", count,
                     plural(count));
    }
    return count > 0;
}

static Status pin_gaps(KnownGaps *gaps, Run *run, const Options *given, GError **error) {
    Consent consent = {given->reason, given->link, given->causes, given->allow_silent};
    Accepted done = {0};
    known_gaps_apply(gaps, run);
    if (!check_causes(run, given->causes, error)) {
        return STATUS_NO_PROOF;
    }
    if (report_objections(gaps, run, &consent)) {
        return STATUS_FAILED;
    }
    if (!accept_run(gaps, run, &consent, &done, error)) {
        return STATUS_NO_PROOF;
    }
    g_autofree char *shown = display_path(gaps->path);
    size_t causes = (size_t)g_tree_nnodes(gaps->causes);
    print_safely(stdout,
                 "%s: %zu known gap%s (%zu added, %zu changed, %zu removed), from %zu cause%s\n",
                 shown, done.pinned, plural(done.pinned), done.added, done.changed, done.removed,
                 causes, plural(causes));
    if ((given->reason || given->link) && done.given_the_reason == 0) {
        print_safely(stdout, "No gap is new, so --reason and --link were not used. To change "
                             "those of a known cause, edit its entry in that file.\n");
    }
    if (done.idle_entries > 0) {
        print_safely(stdout, "No result is pinned to %zu of those causes.\n", done.idle_entries);
    }
    return STATUS_PASSED;
}

static Status quarantine(KnownGaps *gaps, const Job *job, const Options *given, GError **error) {
    for (char **id = given->quarantine; *id; id++) {
        known_gaps_add(gaps, gaps->quarantine, *id, given->reason, given->link);
    }
    /* A file of format 1 hands its pins over first. */
    bool has_pins_apart = gaps->has_pins_file || (pins_claim(gaps->pins, job->airflow, error) &&
                                                  known_gaps_write_pins(gaps, error));
    if (!has_pins_apart || !known_gaps_write_entries(gaps, error)) {
        return STATUS_NO_PROOF;
    }
    g_autofree char *shown = display_path(gaps->path);
    print_safely(stdout, "%s: %d quarantined; `airpact accept` can now pin the rest\n", shown,
                 g_tree_nnodes(gaps->quarantine));
    return STATUS_PASSED;
}

Status command_accept(CommandLine *line, GError **error) {
    g_auto(Job) job = {0};
    g_auto(Options) given = {0};
    if (!parse(&given, &job, line, error)) {
        return STATUS_NO_PROOF;
    }
    if (given.quarantine) {
        job.selection.ids = g_strdupv(given.quarantine); /* so that loading checks them */
    }
    g_autoptr(Run) run = given.from ? read_report(&job, given.from, error) : NULL;
    if (given.from ? !run : !job_load(&job, error)) {
        return STATUS_NO_PROOF;
    }
    if (!job.target->known_gaps) {
        set_error(error,
                  "the target '%s' has no file of known gaps; add 'known: known-gaps.yaml' to "
                  "its settings",
                  job.target->name);
        return STATUS_NO_PROOF;
    }
    if (!run && !given.quarantine && !(run = job_run(&job, error))) {
        return STATUS_NO_PROOF;
    }
    g_auto(FileLock) lock = lock_file(job.target->known_gaps, error);
    g_autoptr(KnownGaps) gaps =
        lock == NO_LOCK ? NULL : known_gaps_read(job.target->known_gaps, error);
    if (!gaps) {
        return STATUS_NO_PROOF;
    }
    return run ? pin_gaps(gaps, run, &given, error) : quarantine(gaps, &job, &given, error);
}

/* record --check: one pass of Airflow beside the recordings, and nothing written. */
#include "cli/answers.h"
#include "cli/record.h"
#include "judge/recording/context.h"
#include "judge/recording/spans.h"
#include "support/paths.h"
#include "support/terminal.h"

static void print_drift(const CaseScenario *scenario, unsigned variant, const json_t *recorded,
                        const json_t *fresh) {
    g_autofree char *before = json_to_string(recorded);
    g_autofree char *now = json_to_string(fresh);
    print_case_heading("drift: ", scenario->owner);
    print_safely(stdout, "  on the %s path, %s\n  recorded: %s\n       now: %s\n",
                 case_path_name(scenario->path), variant_name(variant), before, now);
}

/* Prints the first answer of the case that has drifted. */
static bool report_drift(const LiveCase *live) {
    for (size_t i = 0; i < live->item->scenario_count; i++) {
        const CaseScenario *scenario = &live->item->scenarios[i];
        for (unsigned variant = 0; variant < variant_count(live->item); variant++) {
            const json_t *fresh = live->passes[FIRST_PASS][i][variant];
            const Observation *recorded = NULL;
            recording_file_answer(live->recording, scenario, variant, &recorded);
            if (!answers_agree(recorded->json, fresh)) {
                print_drift(scenario, variant, recorded->json, fresh);
                return true;
            }
        }
    }
    return false;
}

static size_t report_context_drift(const char *version, const json_t *fresh) {
    g_autoptr(GError) unreadable = NULL;
    g_autoptr(json_t) recorded = recorded_context_read(version, &unreadable);
    if (!recorded) {
        print_safely(stdout, "drift: %s\n", unreadable->message);
        return 1;
    }
    g_autoptr(GPtrArray) differences = context_differences(recorded, fresh);
    for (size_t i = 0; i < differences->len; i++) {
        print_safely(stdout, "drift: in the context, %s\n", (char *)differences->pdata[i]);
    }
    return differences->len;
}

static bool count_drift(RecordJob *job, size_t *drifted, GError **error) {
    g_autoptr(Pool) pool = record_start_airflow(job, FIRST_PASS, error);
    if (!pool || !live_cases_ask(pool, job->plan->to_ask, FIRST_PASS, error)) {
        return false;
    }
    for (size_t i = 0; i < job->plan->to_ask->len; i++) {
        *drifted += report_drift(job->plan->to_ask->pdata[i]);
    }
    if (!job->with_context) {
        return true;
    }
    g_autoptr(json_t) context = discover_context(pool, error);
    *drifted += context ? report_context_drift(job->version, context) : 0;
    return context != NULL;
}

static void report_gaps(const Plan *plan) {
    for (size_t i = 0; i < plan->unrecorded->len; i++) {
        const LiveCase *live = plan->unrecorded->pdata[i];
        bool stale = recording_file_status(live->recording, live->item) == RECORDING_STALE;
        print_case_heading(stale ? "changed since it was recorded: " : "unrecorded: ", live->item);
    }
    for (size_t i = 0; i < plan->orphans->len; i++) {
        const Orphan *orphan = &g_array_index(plan->orphans, Orphan, i);
        g_autofree char *shown = display_path(orphan->recording->path);
        print_safely(stdout, "orphan: %s in %s has no case\n", orphan->slug, shown);
    }
}

Status record_check(RecordJob *job, GError **error) {
    const Plan *plan = job->plan;
    size_t drifted = 0;
    if ((plan->to_ask->len > 0 || job->with_context) && !count_drift(job, &drifted, error)) {
        return STATUS_NO_PROOF;
    }
    report_gaps(plan);
    if (drifted + plan->unrecorded->len + plan->orphans->len == 0) {
        print_safely(stdout, "No drift from Airflow %s in %zu case%s%s.\n",
                     job->release ? job->release : job->version, plan->selected,
                     plural(plan->selected), job->with_context ? " and the context" : "");
        return STATUS_PASSED;
    }
    printf("%zu drifted, %u unrecorded, %u orphaned. If that is as it should be, run the same "
           "command %s --check.\n",
           drifted, plan->unrecorded->len, plan->orphans->len,
           drifted > 0 ? "with --all for" : "without");
    return STATUS_FAILED;
}

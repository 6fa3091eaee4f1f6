/* airpact strict: can this runtime turn on StrictUndefined? */
#include "analysis/strict.h"
#include "cli/job.h"
#include "cli/output.h"
#include "report/strict.h"

static const char *const FILES[] = {"strict.json", NULL};

Status command_strict(CommandLine *line, GError **error) {
    g_auto(Job) job = {0};
    g_auto(Output) output = {0};
    output_add_options(&output, line);
    job_add_dag_options(&job, line);
    job_parse(&job, line, error);
    if (!output_begin(&output, FILES, line->words, error) || !job_load(&job, error)) {
        return STATUS_NO_PROOF;
    }
    g_autoptr(StrictReport) report =
        strict_readiness(job.target, job.corpus->scenarios, job.airflow, (unsigned)job.jobs, error);
    if (!report) {
        return STATUS_NO_PROOF;
    }
    if (job.dags && report->answer == STRICT_READY && !report->executed_any) {
        job_refuse_failing_dags(&job, error);
        return STATUS_NO_PROOF;
    }
    report->is_selection = job_is_selection(&job);
    g_autofree char *cases = job.dags ? job_dags_note(&job) : NULL;
    DagNotes dags = {cases, job.not_checked};
    g_autoptr(GString) text = g_string_new(NULL);
    append_strict_text(text, report, dags, output.everything);
    print_inert(stdout, text);
    g_autoptr(json_t) json = strict_report_json(report, dags);
    if (!output_analysis(&output, "strict.json", json, error)) {
        return STATUS_NO_PROOF;
    }
    return report->answer == STRICT_READY ? STATUS_PASSED : STATUS_FAILED;
}

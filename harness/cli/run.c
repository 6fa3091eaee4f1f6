/* airpact run: the main job. */
#include "analysis/analyses.h"
#include "cli/job.h"
#include "cli/output.h"
#include "report/files.h"
#include "support/terminal.h"

static bool broke_down(const Run *run) {
    for (size_t i = 0; i < run->results->len; i++) {
        const Result *result = run_result(run, i);
        if (verdict_is_breakdown(result->verdict) && !result->quarantine) {
            return true;
        }
    }
    return false;
}

/* Why the analyses are left out of this run, or NULL. */
static const char *obstacle_to_analysis(const Job *job, const Run *run) {
    if (job->dags) {
        return "the corpus did not run; use `airpact strict --dags`";
    }
    if (!job->is_whole) {
        return "the cases were selected or sharded; use `airpact strict` and `airpact context`";
    }
    return broke_down(run) ? "the target crashed or hung; mend that first" : NULL;
}

/* Both only inform the reports, so neither can fail the run. */
static Analyses analyse(const Job *job) {
    Analyses analyses =
        analyses_run(job->target, job->corpus->scenarios, job->airflow, (unsigned)job->jobs);
    if (analyses.strict) {
        analyses.strict->is_selection = job_is_selection(job);
    } else {
        print_safely(stderr, "airpact: the report has no answer on strict mode: %s\n",
                     analyses.strict_error->message);
    }
    if (analyses.context_error) {
        print_safely(stderr, "airpact: the report has no context matrix: %s\n",
                     analyses.context_error->message);
    }
    return analyses;
}

Status command_run(CommandLine *line, GError **error) {
    g_auto(Job) job = {0};
    g_auto(Output) output = {0};
    gboolean no_analysis = FALSE;
    const GOptionEntry entries[] = {{"no-analysis", 0, 0, G_OPTION_ARG_NONE, &no_analysis,
                                     "On the whole corpus, leave out strict and context"},
                                    {NULL}};
    command_line_add(line, entries);
    output_add_run_options(&output, line);
    job_add_dag_options(&job, line);
    job_parse(&job, line, error);
    if (!output_begin(&output, RUN_REPORTS, line->words, error) || !job_load(&job, error)) {
        return STATUS_NO_PROOF;
    }
    g_autoptr(Run) run = job_run(&job, error);
    if (!run) {
        return STATUS_NO_PROOF;
    }
    run->unmeasured = no_analysis ? "you gave `--no-analysis`" : obstacle_to_analysis(&job, run);
    g_auto(Analyses) analyses = {0};
    if (!run->unmeasured) {
        analyses = analyse(&job);
    }
    if (job.dags) {
        g_autofree char *note = job_dags_note(&job);
        print_safely(stdout, "%s\n", note);
    }
    output.target_place = (FileLine){job.config->path, MAX(job.target->line, 1)};
    return output_run(&output, run, &analyses, error);
}

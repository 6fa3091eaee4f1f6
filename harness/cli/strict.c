/* airpact strict: can this runtime turn on StrictUndefined? */
#include "analysis/strict.h"
#include "cli/job.h"
#include "cli/output.h"
#include "report/strict.h"

static const char *const FILES[] = {"strict.json", NULL};

Status command_strict(GOptionContext *options, char **arguments, GError **error) {
    g_auto(Job) job = {0};
    g_auto(Output) output = {0};
    output_add_options(&output, options);
    job_add_dag_options(&job, options);
    job_parse(&job, options, arguments, error);
    if (!output_begin(&output, FILES, arguments, error) || !job_load(&job, error)) {
        return STATUS_NO_PROOF;
    }
    g_autoptr(json_t) strict =
        strict_readiness(job.target, job.corpus->scenarios, job.airflow, (unsigned)job.jobs, error);
    if (!strict) {
        return STATUS_NO_PROOF;
    }
    if (job.dags) {
        g_autofree char *note = job_dags_note(&job);
        json_object_set_new(strict, "cases", json_string(note));
        json_object_set(strict, "not_checked", job.not_checked);
    }
    g_autoptr(GString) text = g_string_new(NULL);
    append_strict_text(text, strict, output.everything);
    fputs(text->str, stdout);
    if (!output_analysis(&output, "strict.json", strict, error)) {
        return STATUS_NO_PROOF;
    }
    return json_is_true(json_object_get(strict, "ready")) ? STATUS_PASSED : STATUS_FAILED;
}

/* airpact run: the main job. */
#include "cli/job.h"
#include "cli/output.h"

Status command_run(GOptionContext *options, char **arguments, GError **error) {
    g_auto(Job) job = {0};
    g_auto(Output) output = {0};
    output_add_options(&output, options);
    if (!job_parse(&job, options, arguments, error) || !job_load(&job, error)) {
        return STATUS_NO_PROOF;
    }
    g_autoptr(Run) run = job_run(&job, error);
    return run ? output_run(&output, run, error) : STATUS_NO_PROOF;
}

/* airpact run: the main job. */
#include "cli/job.h"

Status command_run(GOptionContext *options, char **arguments, GError **error) {
    g_auto(Job) job = {0};
    if (!job_parse(&job, options, arguments, error) || !job_load(&job, error)) {
        return STATUS_NO_PROOF;
    }
    g_autoptr(Run) run = job_run(&job, error);
    return run ? job_report(&job, run, error) : STATUS_NO_PROOF;
}

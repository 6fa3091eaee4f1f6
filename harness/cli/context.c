/* airpact context: the parity matrix of keys and members. */
#include "analysis/context.h"
#include "cli/job.h"
#include "cli/output.h"
#include "report/context.h"
#include "support/markdown.h"
#include "support/terminal.h"

static const char *const FILES[] = {"context.json", "context.md", NULL};

static bool write_markdown(const Job *job, const Output *output, json_t *matrix, GError **error) {
    g_autoptr(GString) page = g_string_new("# The context of ");
    append_markdown_text(page, job->target->name);
    g_string_append_printf(page, " beside Airflow %s\n\nWritten by `airpact context`.\n\n",
                           job->airflow);
    append_context_markdown(page, matrix);
    return output_file(output, "context.md", page, error);
}

Status command_context(GOptionContext *options, char **arguments, GError **error) {
    g_auto(Job) job = {0};
    g_auto(Output) output = {0};
    output_add_options(&output, options);
    job_parse_target(&job, options, arguments, error);
    if (!output_begin(&output, FILES, arguments, error) || !job_load_target(&job, error)) {
        return STATUS_NO_PROOF;
    }
    g_autoptr(json_t) matrix = context_matrix(job.target, job.airflow, (unsigned)job.jobs, error);
    if (!matrix) {
        return STATUS_NO_PROOF;
    }
    print_safely(stdout, "The context of %s beside Airflow %s\n\n", job.target->name, job.airflow);
    g_autoptr(GString) text = g_string_new(NULL);
    append_context_text(text, matrix, output.everything);
    bool is_sound = context_is_sound(matrix);
    g_string_append(
        text, is_sound
                  ? "\nPASS: every key is there, and nothing that both print reads differently\n"
                  : "\nFAIL: a key is missing, or something reads differently or was not seen\n");
    fputs(text->str, stdout);
    if (!output_analysis(&output, "context.json", matrix, error) ||
        !write_markdown(&job, &output, matrix, error)) {
        return STATUS_NO_PROOF;
    }
    return is_sound ? STATUS_PASSED : STATUS_FAILED;
}

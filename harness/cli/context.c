/* airpact context: the parity matrix of keys and members. */
#include "analysis/context.h"
#include "cli/job.h"
#include "cli/output.h"
#include "report/context.h"
#include "support/markdown.h"
#include "support/terminal.h"

static const char *const FILES[] = {"context.json", "context.md", NULL};

static bool write_markdown(const Job *job, const Output *output, const ContextMatrix *matrix,
                           GError **error) {
    g_autoptr(GString) page = g_string_new("# The context of ");
    append_markdown_text(page, job->target->name);
    g_string_append_printf(page, " beside Airflow %s\n\nWritten by `airpact context`.\n\n",
                           job->airflow);
    append_context_markdown(page, matrix);
    return output_file(output, "context.md", page, error);
}

Status command_context(CommandLine *line, GError **error) {
    g_auto(Job) job = {0};
    g_auto(Output) output = {0};
    output_add_options(&output, line);
    job_parse_target(&job, line, error);
    if (!output_begin(&output, FILES, line->words, error) || !job_load_target(&job, error)) {
        return STATUS_NO_PROOF;
    }
    g_autoptr(ContextMatrix) matrix =
        context_matrix(job.target, job.airflow, (unsigned)job.jobs, error);
    if (!matrix) {
        return STATUS_NO_PROOF;
    }
    print_safely(stdout, "The context of %s beside Airflow %s\n\n", job.target->name, job.airflow);
    g_autoptr(GString) text = g_string_new(NULL);
    append_context_text(text, matrix, output.everything);
    print_inert(stdout, text);
    g_autoptr(json_t) json = context_matrix_json(matrix);
    if (!output_analysis(&output, "context.json", json, error) ||
        !write_markdown(&job, &output, matrix, error)) {
        return STATUS_NO_PROOF;
    }
    return matrix->passed ? STATUS_PASSED : STATUS_FAILED;
}

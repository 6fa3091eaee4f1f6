/* Printing a run, and writing its reports. */
#include "cli/output.h"

#include "report/files.h"
#include "report/github.h"
#include "report/json.h"
#include "report/terminal.h"
#include "support/terminal.h"

void output_add_options(Output *output, GOptionContext *options) {
    const GOptionEntry entries[] = {
        {"out", 'o', 0, G_OPTION_ARG_FILENAME, &output->folder, "Where reports go (reports/out)",
         "DIR"},
        {"since", 0, 0, G_OPTION_ARG_FILENAME, &output->since,
         "Lead summary.md with the changes since this report.json", "FILE"},
        {"all", 0, 0, G_OPTION_ARG_NONE, &output->everything, "Print long lists in full"},
        {"annotate", 0, 0, G_OPTION_ARG_NONE, &output->annotate,
         "Print annotations for GitHub Actions"},
        {NULL}};
    g_option_context_add_main_entries(options, entries, NULL);
}

const char *output_folder(const Output *output) {
    return output->folder ? output->folder : "reports/out";
}

static void print_annotations(const Run *run, const Summary *summary) {
    g_autoptr(GString) annotations = g_string_new(NULL);
    append_run_annotations(annotations, run, summary);
    fputs(annotations->str, stdout);
}

/* The reports come first, and are written even when --since names a bad file: a long run is not
 * lost to that, or to a closed pipe. */
Status output_run(const Output *output, Run *run, GError **error) {
    g_autoptr(Summary) summary = summarise(run);
    run->earlier = output->since ? report_json_read(output->since, error) : NULL;
    bool written = write_reports(output_folder(output), run, summary, *error ? NULL : error);
    print_run(stdout, run, summary, output->everything);
    if (output->annotate) {
        print_annotations(run, summary);
    }
    if (written) {
        print_safely(stdout, "Report: %s/report.html\n", output_folder(output));
    }
    if (*error) {
        return STATUS_NO_PROOF;
    }
    return run_passed(run) ? STATUS_PASSED : STATUS_FAILED;
}

void output_clear(Output *output) {
    g_free(output->folder);
    g_free(output->since);
}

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
        {"all", 0, 0, G_OPTION_ARG_NONE, &output->everything, "Print long lists in full"},
        {NULL}};
    g_option_context_add_main_entries(options, entries, NULL);
}

void output_add_run_options(Output *output, GOptionContext *options) {
    const GOptionEntry entries[] = {{"since", 0, 0, G_OPTION_ARG_FILENAME, &output->since,
                                     "Lead summary.md with the changes since this report.json",
                                     "FILE"},
                                    {"annotate", 0, 0, G_OPTION_ARG_NONE, &output->annotate,
                                     "Print annotations for GitHub Actions"},
                                    {NULL}};
    output_add_options(output, options);
    g_option_context_add_main_entries(options, entries, NULL);
}

static const char *output_folder(const Output *output) {
    return output->folder ? output->folder : "reports/out";
}

bool output_file(const Output *output, const char *name, const GString *text, GError **error) {
    return write_report(output_folder(output), name, text, error);
}

bool output_analysis(const Output *output, const char *name, json_t *analysis, GError **error) {
    g_autoptr(json_t) document = json_pack("{si}", "format", REPORT_FORMAT);
    json_object_update(document, analysis);
    g_autoptr(GString) text = g_string_new(NULL);
    append_json(text, document);
    return output_file(output, name, g_string_append_c(text, '\n'), error);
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

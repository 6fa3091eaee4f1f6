/* Where a finished run goes: the options for that, and the printing and writing. */
#ifndef AIRPACT_CLI_OUTPUT_H
#define AIRPACT_CLI_OUTPUT_H

#include "analysis/analyses.h"
#include "cli/command.h"
#include "report/github.h"

/* Start from a zeroed one. It owns its members. */
typedef struct {
    char *folder;
    char *since;
    gboolean everything;
    gboolean annotate;
    FileLine target_place; /* borrowed: where the configuration names the target, if it does */

    Run *earlier;       /* what `since` names, until output_run takes it */
    GError *bad_since;  /* or why that could not be read */
    char *spared_input; /* where a report went that is also the command's input, or NULL */
} Output;

void output_add_options(Output *output, CommandLine *line);

/* Those, and the ones that only output_run heeds. */
void output_add_run_options(Output *output, CommandLine *line);

/* The folder for reports, which is borrowed. */
const char *output_folder(const Output *output);

/* Removes the NULL-terminated `files` from the folder for reports, so that whatever becomes of the
 * command, no earlier verdict stands for it. Call it once `arguments` are parsed and the reports
 * that they name are read, even if that failed: it is false when `*error` is set, before or by it.
 */
bool output_begin(Output *output, const char *const *files, char **arguments, GError **error);

/* Each writes one file into the folder for reports. */
bool output_file(const Output *output, const char *name, const GString *text, GError **error);
bool output_analysis(const Output *output, const char *name, json_t *analysis, GError **error);

/* Prints the run and writes its reports. Gives the run's exit status. */
Status output_run(Output *output, Run *run, const Analyses *analyses, GError **error);

void output_clear(Output *output);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Output, output_clear)

#endif

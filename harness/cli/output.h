/* Where a finished run goes: the options for that, and the printing and writing. */
#ifndef AIRPACT_CLI_OUTPUT_H
#define AIRPACT_CLI_OUTPUT_H

#include "cli/command.h"
#include "judge/run.h"

/* Start from a zeroed one. It owns its members. */
typedef struct {
    char *folder;
    char *since;
    gboolean everything;
    gboolean annotate;
} Output;

void output_add_options(Output *output, GOptionContext *options);

/* Those, and the ones that only output_run heeds. */
void output_add_run_options(Output *output, GOptionContext *options);

/* Each writes one file into the folder for reports. */
bool output_file(const Output *output, const char *name, const GString *text, GError **error);
bool output_analysis(const Output *output, const char *name, json_t *analysis, GError **error);

/* Prints the run and writes its reports. Gives the run's exit status. */
Status output_run(const Output *output, Run *run, GError **error);

void output_clear(Output *output);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Output, output_clear)

#endif

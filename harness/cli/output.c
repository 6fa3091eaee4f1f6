/* Printing a run, and writing its reports. */
#include "cli/output.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#include "report/files.h"
#include "report/json.h"
#include "report/terminal.h"
#include "support/terminal.h"

static const char SPARED_SUFFIX[] = ".earlier";

void output_add_options(Output *output, CommandLine *line) {
    const GOptionEntry entries[] = {
        {"out", 'o', 0, G_OPTION_ARG_FILENAME, &output->folder, "Where reports go (reports/out)",
         "DIR"},
        {"all", 0, 0, G_OPTION_ARG_NONE, &output->everything, "Print long lists in full"},
        {NULL}};
    command_line_add(line, entries);
}

void output_add_run_options(Output *output, CommandLine *line) {
    const GOptionEntry entries[] = {{"since", 0, 0, G_OPTION_ARG_FILENAME, &output->since,
                                     "Show the changes since this report.json in summary.md",
                                     "FILE"},
                                    {"annotate", 0, 0, G_OPTION_ARG_NONE, &output->annotate,
                                     "Print annotations for GitHub Actions"},
                                    {NULL}};
    output_add_options(output, line);
    command_line_add(line, entries);
}

const char *output_folder(const Output *output) {
    return output->folder ? output->folder : "reports/out";
}

/* A command line that is refused sets no option, yet may well name the folder. */
static void find_folder_in(Output *output, char **arguments) {
    g_auto(CommandLine) line = command_line_start(arguments, NULL);
    g_option_context_set_help_enabled(line.context, FALSE);
    g_option_context_set_ignore_unknown_options(line.context, TRUE);
    output_add_options(output, &line);
    g_autoptr(GError) ignored = NULL;
    g_strfreev(command_line_parse(&line, &ignored));
}

static bool is_named_in(char **arguments, const char *path) {
    struct stat file;
    if (stat(path, &file) != 0) {
        return false;
    }
    for (; *arguments; arguments++) {
        const char *value = **arguments == '-' ? strchr(*arguments, '=') : NULL;
        struct stat named;
        if (stat(value ? value + 1 : *arguments, &named) == 0 && named.st_dev == file.st_dev &&
            named.st_ino == file.st_ino) {
            return true;
        }
    }
    return false;
}

/* Undoes what withdraw did to a failed command's `--since`, so that the same command works again.
 */
static void restore_since(const Output *output) {
    g_autofree char *report = g_build_filename(output_folder(output), "report.json", NULL);
    g_autofree char *own = g_canonicalize_filename(report, NULL);
    g_autofree char *since = g_canonicalize_filename(output->since, NULL);
    if (g_str_equal(since, own) && !g_file_test(report, G_FILE_TEST_EXISTS)) {
        g_autofree char *spared = g_strconcat(report, SPARED_SUFFIX, NULL);
        (void)rename(spared, report); /* if it fails, reading the report says so */
    }
}

/* An input, as in `--since out/report.json --out out`, is only set aside, since it may be the only
 * copy. A link is the user's own, so it stays and its file is emptied. */
static bool withdraw(Output *output, const char *path, char **arguments) {
    if (!output->spared_input && is_named_in(arguments, path)) {
        output->spared_input = g_strconcat(path, SPARED_SUFFIX, NULL);
        return rename(path, output->spared_input) == 0;
    }
    int status = g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? truncate(path, 0) : unlink(path);
    return status == 0 || errno == ENOENT || errno == ENOTDIR;
}

bool output_begin(Output *output, const char *const *files, char **arguments, GError **error) {
    if (*error && !output->folder) {
        find_folder_in(output, arguments);
    }
    if (output->since) {
        restore_since(output);
        output->earlier = report_json_read(output->since, &output->bad_since);
    }
    for (; *files; files++) {
        g_autofree char *path = g_build_filename(output_folder(output), *files, NULL);
        if (!withdraw(output, path, arguments) && !*error) {
            set_error(error, "cannot remove the earlier %s: %s", path, g_strerror(errno));
        }
    }
    return !*error;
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

static void print_annotations(const Output *output, const Run *run, const Summary *summary) {
    g_autoptr(GString) annotations = g_string_new(NULL);
    append_run_annotations(annotations, run, summary, output->target_place);
    fputs(annotations->str, stdout);
}

/* The reports come first, and are written even when --since names a bad file: a long run is not
 * lost to that, or to a closed pipe. */
Status output_run(Output *output, Run *run, const Analyses *analyses, GError **error) {
    run->earlier = g_steal_pointer(&output->earlier);
    g_autoptr(Summary) summary = summarise(run);
    *error = g_steal_pointer(&output->bad_since);
    bool written =
        write_reports(output_folder(output), run, summary, analyses, *error ? NULL : error);
    if (written && output->spared_input) {
        unlink(output->spared_input);
    }
    print_run(stdout, run, summary, output->everything);
    if (output->annotate) {
        print_annotations(output, run, summary);
    }
    if (written) {
        print_safely(stdout, "Report: %s/report.html\n", output_folder(output));
    }
    if (*error) {
        return STATUS_NO_PROOF;
    }
    return summary->passed ? STATUS_PASSED : STATUS_FAILED;
}

void output_clear(Output *output) {
    g_free(output->folder);
    g_free(output->since);
    g_clear_pointer(&output->earlier, run_free);
    g_clear_error(&output->bad_since);
    g_free(output->spared_input);
}

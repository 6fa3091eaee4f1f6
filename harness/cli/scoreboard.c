/* airpact scoreboard: the reports of several targets side by side. It judges nothing, so a target's
 * differences don't change its status. */
#include "report/scoreboard.h"
#include "cli/output.h"
#include "report/badge.h"
#include "report/json.h"
#include "support/terminal.h"

static bool add_reports(Scoreboard *board, GStrv paths, GError **error) {
    g_autoptr(Catalogue) catalogue = catalogue_load(error);
    if (!catalogue) {
        return false;
    }
    for (char **path = paths; *path; path++) {
        Run *run = report_json_read(*path, error);
        if (!run) {
            return false;
        }
        if (!scoreboard_add(board, run, catalogue, error)) {
            g_prefix_error(error, "%s: ", *path);
            return false;
        }
    }
    return paths[0] || set_error(error, "name the report.json of each target");
}

/* The pages go first, since that settles the folder when the command line was refused. */
static bool remove_earlier_board(Output *output, char **arguments, GError **error) {
    static const char *const PAGES[] = {"scoreboard.md", "scoreboard.html", NULL};
    output_begin(output, PAGES, arguments, error);
    g_auto(GStrv) badges = badges_in(output_folder(output));
    return output_begin(output, (const char *const *)badges, arguments, error);
}

Status command_scoreboard(CommandLine *line, GError **error) {
    g_auto(Output) output = {0};
    const GOptionEntry entries[] = {{"out", 'o', 0, G_OPTION_ARG_FILENAME, &output.folder,
                                     "Where its files go (reports/out)", "DIR"},
                                    {NULL}};
    command_line_add(line, entries);
    g_auto(GStrv) paths = command_line_parse(line, error);
    g_autoptr(Scoreboard) board = scoreboard_new();
    bool has_begun = remove_earlier_board(&output, line->words, error);
    const char *folder = output_folder(&output);
    if (!has_begun || !paths || !add_reports(board, paths, error) ||
        !write_scoreboard(board, folder, error)) {
        return STATUS_NO_PROOF;
    }
    g_autofree char *page = g_build_filename(folder, "scoreboard.html", NULL);
    print_safely(stdout, "Scoreboard: %s\n", page);
    return STATUS_PASSED;
}

/* airpact diff: what changed between two runs. */
#include "cli/command.h"
#include "report/changes.h"
#include "report/json.h"

static Status diff_reports(char **paths, bool markdown, GError **error) {
    g_autoptr(Run) earlier = report_json_read(paths[0], error);
    g_autoptr(Run) later = earlier ? report_json_read(paths[1], error) : NULL;
    if (!later) {
        return STATUS_NO_PROOF;
    }
    g_autoptr(GArray) changes = changes_since(earlier, later);
    g_autoptr(GString) out = g_string_new(NULL);
    (markdown ? append_changes_markdown : append_changes_text)(out, later, changes);
    fputs(out->str, stdout);
    return changes->len > count_changes(changes, STANDING_FIXED) ? STATUS_FAILED : STATUS_PASSED;
}

Status command_diff(GOptionContext *options, char **arguments, GError **error) {
    gboolean markdown = FALSE;
    const GOptionEntry entries[] = {
        {"markdown", 0, 0, G_OPTION_ARG_NONE, &markdown, "Print Markdown"}, {NULL}};
    g_option_context_add_main_entries(options, entries, NULL);
    g_auto(GStrv) operands = parse_arguments(options, arguments, error);
    if (!operands) {
        return STATUS_NO_PROOF;
    }
    if (g_strv_length(operands) != 2) {
        set_error(error, "name the old and the new; see 'airpact diff --help'");
        return STATUS_NO_PROOF;
    }
    return diff_reports(operands, markdown, error);
}

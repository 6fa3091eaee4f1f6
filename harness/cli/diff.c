/* airpact diff: what changed between two runs, or between two versions of Airflow. */
#include "analysis/upgrade.h"
#include "cli/cases.h"
#include "cli/command.h"
#include "cli/version.h"
#include "report/changes.h"
#include "report/json.h"
#include "report/upgrade.h"
#include "target/config.h"

typedef struct {
    gboolean markdown;
    char *config_path;
    Selection selection;
    GStrv operands; /* the old, the new, and then cases */
    GString *out;
} Diff;

static void diff_clear(Diff *diff) {
    g_free(diff->config_path);
    selection_clear(&diff->selection);
    g_strfreev(diff->operands);
    g_string_free(diff->out, TRUE);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Diff, diff_clear)

static Status diff_reports(const Diff *diff, GError **error) {
    if (diff->config_path || diff->selection.shard || selection_narrows(&diff->selection)) {
        set_error(error,
                  "two reports are compared whole; --config and selectors go with two versions");
        return STATUS_NO_PROOF;
    }
    g_autoptr(Run) earlier = report_json_read(diff->operands[0], error);
    g_autoptr(Run) later = earlier ? report_json_read(diff->operands[1], error) : NULL;
    if (!later) {
        return STATUS_NO_PROOF;
    }
    g_autoptr(GArray) changes = changes_since(earlier, later);
    if (diff->markdown) {
        append_changes_markdown(diff->out, changes);
    } else {
        append_changes_text(diff->out, later, changes);
    }
    return changes->len > count_changes(changes, CHANGE_FIXED) ? STATUS_FAILED : STATUS_PASSED;
}

/* Versions do differ, so that is no failure. */
static Status diff_versions(const Diff *diff, GError **error) {
    g_autoptr(Config) config = config_load(diff->config_path, error);
    if (!config) {
        return STATUS_NO_PROOF;
    }
    g_autoptr(Corpus) corpus =
        corpus_load(diff->operands + 2, config->case_folders, &diff->selection, error);
    if (!corpus) {
        return STATUS_NO_PROOF;
    }
    settle_airflow_version(&diff->operands[0], corpus);
    settle_airflow_version(&diff->operands[1], corpus);
    g_autoptr(Upgrade) upgrade =
        compare_versions(corpus->scenarios, diff->operands[0], diff->operands[1], error);
    if (!upgrade) {
        return STATUS_NO_PROOF;
    }
    (diff->markdown ? append_upgrade_markdown : append_upgrade_text)(diff->out, upgrade);
    return STATUS_PASSED;
}

static bool is_version(const char *operand) {
    return g_regex_match_simple("^\\d+(\\.\\d+)*$", operand, 0, 0);
}

Status command_diff(CommandLine *line, GError **error) {
    g_auto(Diff) diff = {.out = g_string_new(NULL)};
    const GOptionEntry entries[] = {
        {"markdown", 0, 0, G_OPTION_ARG_NONE, &diff.markdown, "Print Markdown"},
        CONFIG_OPTION(&diff.config_path),
        {NULL}};
    command_line_add(line, entries);
    add_selectors(line, &diff.selection);
    diff.operands = command_line_parse(line, error);
    if (!diff.operands) {
        return STATUS_NO_PROOF;
    }
    unsigned count = g_strv_length(diff.operands);
    if (count < 2 || (count > 2 && !is_version(diff.operands[0]))) {
        set_error(error,
                  "name two versions, as in 'airpact diff 2.11 3.3', or two report.json files");
        return STATUS_NO_PROOF;
    }
    Status status = (is_version(diff.operands[0]) ? diff_versions : diff_reports)(&diff, error);
    fputs(diff.out->str, stdout);
    return status;
}

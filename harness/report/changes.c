/* Showing what is new, changed, fixed and gone. */
#include "report/changes.h"

#include "judge/result_text.h"
#include "support/markdown.h"
#include "support/terminal.h"

/* A job summary on GitHub is cut off at 1 MiB. */
enum { ROWS_IN_MARKDOWN = 50 };

/* A narrower run loses thousands, and the count says enough of those. */
enum { GONE_IN_TEXT = 20 };

static const char *const KIND_NAMES[] = {"new", "changed", "fixed", "gone"};

static void append_counts(GString *out, const GArray *changes) {
    g_string_append_printf(
        out, "%zu new, %zu changed, %zu fixed", count_changes(changes, CHANGE_NEW),
        count_changes(changes, CHANGE_CHANGED), count_changes(changes, CHANGE_FIXED));
    size_t gone = count_changes(changes, CHANGE_GONE);
    size_t failing = 0;
    for (size_t i = changes->len - gone; i < changes->len; i++) {
        failing += verdict_fails(g_array_index(changes, Change, i).before->verdict);
    }
    if (gone > 0) {
        g_string_append_printf(out, ", %zu gone (%zu of them failing)", gone, failing);
    }
}

static void append_verdicts(GString *out, const Change *change) {
    Verdict latest = latest_result(change)->verdict;
    if (change->before && change->before->verdict != latest) {
        g_string_append_printf(out, "%s → ", VERDICT_NAMES[change->before->verdict]);
    }
    g_string_append(out, VERDICT_NAMES[latest]);
}

static void append_change_text(GString *out, const Run *run, const Change *change) {
    g_string_append_printf(out, "\n%-8s ", KIND_NAMES[change->kind]);
    append_printable(out, text_of(latest_result(change)->id));
    g_string_append(out, "  ");
    append_verdicts(out, change);
    g_string_append_c(out, '\n');
    if (change->kind == CHANGE_FIXED || change->kind == CHANGE_GONE) {
        return;
    }
    if (change->before) {
        g_auto(ResultText) before = result_text(change->before);
        g_string_append_printf(out, "  before    %s\n",
                               before.target ? before.target : "no answer");
    }
    append_result_text(out, run, change->after, "  ");
}

void append_changes_text(GString *out, const Run *run, const GArray *changes) {
    append_counts(out, changes);
    g_string_append_c(out, '\n');
    size_t gone = count_changes(changes, CHANGE_GONE);
    size_t left_out = gone - MIN(gone, GONE_IN_TEXT);
    for (size_t i = 0; i < changes->len - left_out; i++) {
        append_change_text(out, run, &g_array_index(changes, Change, i));
    }
    if (left_out > 0) {
        g_string_append_printf(out, "\n… and %zu more are gone\n", left_out);
    }
}

static void append_change_row(GString *out, const Change *change) {
    g_auto(ResultText) text = result_text(latest_result(change));
    g_string_append_printf(out, "| %s | ", KIND_NAMES[change->kind]);
    append_verdicts(out, change);
    append_markdown_cell(out, latest_result(change)->id);
    append_markdown_cell(out, text.template);
    append_markdown_cell(out, text.airflow);
    append_markdown_cell(out, text.target);
    g_string_append(out, " |\n");
}

void append_changes_markdown(GString *out, const GArray *changes) {
    g_string_append(out, "**");
    append_counts(out, changes);
    g_string_append(out, "**\n");
    if (changes->len > 0) {
        g_string_append(out, "\n| | Verdict | Result | Template | Airflow | Target |\n"
                             "|---|---|---|---|---|---|\n");
    }
    for (size_t i = 0; i < MIN(changes->len, ROWS_IN_MARKDOWN); i++) {
        append_change_row(out, &g_array_index(changes, Change, i));
    }
    if (changes->len > ROWS_IN_MARKDOWN) {
        g_string_append_printf(out, "\nAnd %u more.\n", changes->len - ROWS_IN_MARKDOWN);
    }
}

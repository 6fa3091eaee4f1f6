/* Shows what is new, changed, fixed and gone, by root cause. */
#include "report/changes.h"

#include "judge/result_text.h"
#include "support/markdown.h"
#include "support/terminal.h"

/* A job summary on GitHub is cut off at 1 MiB. */
enum { ROWS_IN_MARKDOWN = 50 };

/* One fix can change thousands of results, and the count says enough of the rest. */
enum { SHOWN_OF_A_CAUSE = 3 };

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

static const char *cause_of(const ChangeGroup *group) {
    if (group->failing) {
        return group->failing->cause;
    }
    return group->kind == CHANGE_FIXED ? "known gaps that now pass" : "results that passed";
}

static bool needs_fixing(const ChangeGroup *group) {
    return group->failing && (group->kind == CHANGE_NEW || group->kind == CHANGE_CHANGED);
}

static void append_change_text(GString *out, const Run *run, const Change *change) {
    g_string_append_printf(out, "  %-8s ", KIND_NAMES[change->kind]);
    append_printable(out, text_of(latest_result(change)->id));
    g_string_append(out, "  ");
    append_verdicts(out, change);
    g_string_append_c(out, '\n');
    if (change->kind == CHANGE_FIXED || change->kind == CHANGE_GONE) {
        return;
    }
    if (change->before) {
        g_auto(ResultText) before = result_text(change->before);
        g_string_append_printf(out, "    before    %s\n",
                               before.target ? before.target : "no answer");
    }
    append_result_text(out, run, change->after, "    ");
}

static void append_group_text(GString *out, const Run *run, const ChangeGroup *group) {
    size_t count = group->changes->len;
    g_string_append_printf(out, "\n%zu %s: ", count, KIND_NAMES[group->kind]);
    append_printable(out, text_of(cause_of(group)));
    if (needs_fixing(group)) {
        append_printable(g_string_append(out, "\n  fix      "), text_of(group->failing->root.fix));
    }
    g_string_append_c(out, '\n');
    for (size_t i = 0; i < MIN(count, SHOWN_OF_A_CAUSE); i++) {
        append_change_text(out, run, group->changes->pdata[i]);
    }
    if (count > SHOWN_OF_A_CAUSE) {
        g_string_append_printf(out, "  … and %zu more\n", count - SHOWN_OF_A_CAUSE);
    }
}

void append_changes_text(GString *out, const Run *run, const GArray *changes) {
    append_counts(out, changes);
    g_string_append_c(out, '\n');
    g_autoptr(GPtrArray) groups = group_changes(changes);
    for (size_t i = 0; i < groups->len; i++) {
        append_group_text(out, run, groups->pdata[i]);
    }
}

static void append_group_row(GString *out, const ChangeGroup *group) {
    const Change *example = group->changes->pdata[0];
    g_auto(ResultText) text = result_text(latest_result(example));
    g_string_append_printf(out, "| %u | ", group->changes->len);
    append_markdown_sentence(out, cause_of(group));
    g_string_append_printf(out, " | %s | ", KIND_NAMES[group->kind]);
    append_verdicts(out, example);
    append_markdown_cell(out, latest_result(example)->id);
    append_markdown_cell(out, text.template);
    append_markdown_cell(out, text.airflow);
    append_markdown_cell(out, text.target);
    g_string_append(out, " |\n");
}

void append_changes_markdown(GString *out, const GArray *changes) {
    g_string_append(out, "**");
    append_counts(out, changes);
    g_string_append(out, "**\n");
    g_autoptr(GPtrArray) groups = group_changes(changes);
    if (groups->len > 0) {
        g_string_append(
            out,
            "\n| Results | Cause | Change | Verdict | Example | Template | Airflow | Target |\n"
            "|--:|---|---|---|---|---|---|---|\n");
    }
    for (size_t i = 0; i < MIN(groups->len, ROWS_IN_MARKDOWN); i++) {
        append_group_row(out, groups->pdata[i]);
    }
    if (groups->len > ROWS_IN_MARKDOWN) {
        g_string_append_printf(out, "\nAnd %u more causes.\n", groups->len - ROWS_IN_MARKDOWN);
    }
}

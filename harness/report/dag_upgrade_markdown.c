/* An upgrade of DAGs as Markdown, for a pull request: the causes, examples of each with old beside
 * new, and what was not checked. */
#include "report/dag_upgrade.h"
#include "report/fix.h"
#include "support/markdown.h"

enum { GAPS_SHOWN = 20 };

static const char *kind_words(const UpgradeGroup *group) {
    return group->fails ? "Will fail" : "Silent";
}

static void append_causes(GString *out, const GArray *groups) {
    for (size_t i = 0; i < groups->len; i++) {
        const UpgradeGroup *group = &g_array_index(groups, UpgradeGroup, i);
        g_string_append(out, i ? "" : "\n| Effect | Cause | Tasks | DAGs |\n|---|---|--:|--:|\n");
        g_string_append_printf(out, "| %s | ", kind_words(group));
        append_markdown_sentence(out, group->title);
        g_string_append_printf(out, " | %zu | %zu |\n", group->tasks, group->dags);
    }
}

/* One cell, in which each line is marked where it differs from the same line of `others`. */
static void append_excerpt(GString *out, char *const *lines, char *const *others) {
    g_string_append(out, " | ");
    for (size_t i = 0; lines[i] && others[i]; i++) {
        append_markdown_difference(g_string_append(out, i ? "<br>" : ""), lines[i], others[i]);
    }
}

static void append_change(GString *out, const FieldChange *change, bool with_fix) {
    g_autofree char *place =
        place_words(change->location, change->dag, change->task, change->field);
    append_markdown_text(g_string_append(out, "| "), place);
    g_string_append_printf(out, " (%s%s run)", change->is_first_run ? "a first " : "",
                           RUN_KIND_NAMES[change->run]);
    g_autofree char *old = NULL;
    g_autofree char *new = NULL;
    change_excerpts(change, &old, &new);
    g_auto(GStrv) old_lines = g_strsplit(old, "\n", -1);
    g_auto(GStrv) new_lines = g_strsplit(new, "\n", -1);
    append_excerpt(out, old_lines, new_lines);
    append_excerpt(out, new_lines, old_lines);
    if (with_fix) {
        append_markdown_sentence(g_string_append(out, " | "), change->fix);
    }
    g_string_append(out, " |\n");
}

/* The fix that all of the changes have, or NULL. */
static const char *common_fix(const UpgradeGroup *group) {
    for (size_t i = 1; i < group->change_count; i++) {
        if (!g_str_equal(group->changes[i].fix, group->changes[0].fix)) {
            return NULL;
        }
    }
    return group->changes[0].fix;
}

static void append_group(GString *out, const DagComparison *comparison, const UpgradeGroup *group,
                         bool everything) {
    g_string_append_printf(out, "\n### %s: ", kind_words(group));
    append_markdown_sentence(out, group->title);
    append_markdown_sentence(g_string_append(out, "\n\n"), group->explanation);
    const char *fix = common_fix(group);
    g_string_append_printf(out, "\n\n| Where | Airflow %s | Airflow %s |%s\n|---|---|---|%s\n",
                           comparison->from->version, comparison->to->version, fix ? "" : " Fix |",
                           fix ? "" : "---|");
    g_autoptr(GPtrArray) examples = choose_examples(group, everything);
    for (size_t i = 0; i < examples->len; i++) {
        append_change(out, examples->pdata[i], !fix);
    }
    if (examples->len < group->change_count) {
        g_string_append_printf(out, "| … and %zu more (`--all` shows them) | | |\n",
                               group->change_count - examples->len);
    }
    if (fix) {
        append_markdown_sentence(g_string_append(out, "\nFix: "), fix);
        g_string_append(out, ".\n");
    }
}

static void append_gap(GString *out, const NotCompared *gap) {
    g_autofree char *place = place_words(gap->location, gap->dag, gap->task, gap->field);
    append_markdown_text(g_string_append(out, "| "), place);
    append_markdown_sentence(g_string_append(out, " | "), gap->reason);
    append_markdown_sentence(g_string_append(out, " | "), gap->fix);
    g_string_append(out, " |\n");
}

/* What spoils the proof comes first. */
static void append_gaps(GString *out, const GArray *gaps, bool everything) {
    g_string_append(out, "\n### Not checked\n\n| Where | Why | Fix |\n|---|---|---|\n");
    size_t shown = 0;
    for (int harmless = 0; harmless <= 1; harmless++) {
        for (size_t i = 0; i < gaps->len; i++) {
            const NotCompared *gap = &g_array_index(gaps, NotCompared, i);
            if (gap->is_harmless == harmless && (everything || shown < GAPS_SHOWN)) {
                append_gap(out, gap);
                shown++;
            }
        }
    }
    if (shown < gaps->len) {
        g_string_append_printf(out, "| … and %zu more (`--all` lists them) | | |\n",
                               gaps->len - shown);
    }
}

void append_dag_upgrade_markdown(GString *out, const DagComparison *comparison, const Fix *fix,
                                 bool everything) {
    g_string_append_printf(out, "## From Airflow %s to %s\n\nThe runs are those at %s.",
                           comparison->from->version, comparison->to->version, comparison->at);
    append_upgrade_totals(out, comparison, 0);
    append_causes(out, comparison->groups);
    for (size_t i = 0; i < comparison->groups->len; i++) {
        append_group(out, comparison, &g_array_index(comparison->groups, UpgradeGroup, i),
                     everything);
    }
    append_fix_markdown(out, fix);
    if (comparison->not_checked->len > 0) {
        append_gaps(out, comparison->not_checked, everything);
    }
    append_manual_run_note(out, comparison);
}

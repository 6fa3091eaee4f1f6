/* Views of an upgrade: a count for each effect, and then the cases that change. */
#include "report/upgrade.h"

#include "support/markdown.h"
#include "support/terminal.h"

static const char *const TITLES[UPGRADE_EFFECT_COUNT] = {
    [UPGRADE_CHANGES_SILENTLY] = "Silently changes",
    [UPGRADE_FAILS] = "Will fail",
    [UPGRADE_RENDERS] = "Starts to render",
    [UPGRADE_OTHER_ERROR] = "Fails with another error",
    [UPGRADE_INCOMPARABLE] = "Can't be compared",
    [UPGRADE_SAME] = "Stays the same",
};

static void append_case_text(GString *out, const Upgrade *upgrade, const UpgradeCase *item) {
    g_string_append(out, "\n  ");
    append_printable(out, text_of(item->id));
    g_string_append_printf(out, "\n    template  %s\n    %-8s  %s\n    %-8s  %s\n", item->template,
                           upgrade->before, item->before, upgrade->after, item->after);
}

void append_upgrade_text(GString *out, const Upgrade *upgrade) {
    g_string_append_printf(out, "From Airflow %s to %s\n\n", upgrade->before, upgrade->after);
    for (size_t effect = 0; effect < UPGRADE_EFFECT_COUNT; effect++) {
        g_string_append_printf(out, "%6zu  %s\n", upgrade->counts[effect], TITLES[effect]);
    }
    for (size_t effect = 0; effect < UPGRADE_LISTED_COUNT; effect++) {
        const GPtrArray *cases = upgrade->cases[effect];
        if (cases->len > 0) {
            g_string_append_printf(out, "\n%s\n", TITLES[effect]);
        }
        for (size_t i = 0; i < cases->len; i++) {
            append_case_text(out, upgrade, cases->pdata[i]);
        }
    }
}

static void append_case_row(GString *out, const UpgradeCase *item) {
    g_string_append(out, "| ");
    append_markdown_text(out, item->id);
    append_markdown_cell(out, item->template);
    append_markdown_cell(out, item->before);
    append_markdown_cell(out, item->after);
    g_string_append(out, " |\n");
}

void append_upgrade_markdown(GString *out, const Upgrade *upgrade) {
    g_string_append_printf(
        out,
        "# From Airflow %s to %s\n\nWritten by `airpact diff --markdown %s %s`. "
        "`airpact show CASE` gives a case in full.\n\n| A template… | Cases |\n|---|--:|\n",
        upgrade->before, upgrade->after, upgrade->before, upgrade->after);
    for (size_t effect = 0; effect < UPGRADE_EFFECT_COUNT; effect++) {
        g_string_append_printf(out, "| %s | %zu |\n", TITLES[effect], upgrade->counts[effect]);
    }
    for (size_t effect = 0; effect < UPGRADE_LISTED_COUNT; effect++) {
        const GPtrArray *cases = upgrade->cases[effect];
        if (cases->len > 0) {
            g_string_append_printf(out,
                                   "\n## %s\n\n| Case | Template | %s | %s |\n|---|---|---|---|\n",
                                   TITLES[effect], upgrade->before, upgrade->after);
        }
        for (size_t i = 0; i < cases->len; i++) {
            append_case_row(out, cases->pdata[i]);
        }
    }
}

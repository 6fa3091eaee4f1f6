/* Views of an upgrade. */
#include "report/upgrade.h"

#include "judge/result_text.h"
#include "support/markdown.h"
#include "support/terminal.h"

static const char *const TITLES[SHIFT_COUNT] = {"Silently changes",  "Will fail",
                                                "Starts to render",  "Fails with another error",
                                                "Can't be compared", "Stays the same"};

static void append_case_text(GString *out, const Upgrade *upgrade, const Result *item) {
    g_auto(ResultText) account = result_text(item);
    g_string_append(out, "\n  ");
    append_printable(out, text_of(item->case_id));
    g_string_append_printf(out, "\n    template  %s\n    %-8s  %s\n    %-8s  %s\n",
                           account.template, upgrade->before, account.airflow, upgrade->after,
                           account.target);
}

void append_upgrade_text(GString *out, const Upgrade *upgrade) {
    g_string_append_printf(out, "From Airflow %s to %s\n\n", upgrade->before, upgrade->after);
    for (size_t shift = 0; shift < SHIFT_COUNT; shift++) {
        g_string_append_printf(out, "%6u  %s\n", upgrade->cases[shift]->len, TITLES[shift]);
    }
    for (size_t shift = 0; shift < SHIFT_INCOMPARABLE; shift++) {
        const GArray *cases = upgrade->cases[shift];
        if (cases->len > 0) {
            g_string_append_printf(out, "\n%s\n", TITLES[shift]);
        }
        for (size_t i = 0; i < cases->len; i++) {
            append_case_text(out, upgrade, &g_array_index(cases, Result, i));
        }
    }
}

static void append_case_row(GString *out, const Result *item) {
    g_auto(ResultText) account = result_text(item);
    g_string_append(out, "| ");
    append_markdown_text(out, item->case_id);
    append_markdown_cell(out, account.template);
    append_markdown_cell(out, account.airflow);
    append_markdown_cell(out, account.target);
    g_string_append(out, " |\n");
}

void append_upgrade_markdown(GString *out, const Upgrade *upgrade) {
    g_string_append_printf(
        out,
        "# From Airflow %s to %s\n\nWritten by `airpact diff --markdown %s %s`. "
        "`airpact show CASE` gives a case in full.\n\n| A template… | Cases |\n|---|--:|\n",
        upgrade->before, upgrade->after, upgrade->before, upgrade->after);
    for (size_t shift = 0; shift < SHIFT_COUNT; shift++) {
        g_string_append_printf(out, "| %s | %u |\n", TITLES[shift], upgrade->cases[shift]->len);
    }
    for (size_t shift = 0; shift < SHIFT_INCOMPARABLE; shift++) {
        const GArray *cases = upgrade->cases[shift];
        if (cases->len > 0) {
            g_string_append_printf(out,
                                   "\n## %s\n\n| Case | Template | %s | %s |\n|---|---|---|---|\n",
                                   TITLES[shift], upgrade->before, upgrade->after);
        }
        for (size_t i = 0; i < cases->len; i++) {
            append_case_row(out, &g_array_index(cases, Result, i));
        }
    }
}

/* The Markdown view. It leads with what to fix, and then says what has changed. */
#include "report/markdown.h"

#include "judge/result_text.h"
#include "report/cause_text.h"
#include "report/changes.h"
#include "report/strict.h"
#include "support/markdown.h"
#include "support/terminal.h"

enum { CAUSES_SHOWN = 25 };

static void append_news(GString *out, const Run *run, const Summary *summary) {
    g_string_append(out,
                    run->earlier ? "### Since the last run\n\n" : "### Beside the known gaps\n\n");
    append_changes_markdown(out, summary->changes);
    for (size_t i = 0; i < MIN(run->stale->len, CAUSES_SHOWN); i++) {
        g_string_append(out, "\nStale known gap: ");
        append_markdown_code(out, run->stale->pdata[i]);
        g_string_append_c(out, '\n');
    }
}

static void append_quarantined(GString *out, const GPtrArray *results) {
    for (size_t i = 0; i < results->len; i++) {
        const Result *result = results->pdata[i];
        g_string_append(out, i == 0 ? "\n### Quarantined\n\n- " : "- ");
        append_markdown_code(out, result->id);
        g_string_append_printf(out, " (%s this time): ", VERDICT_NAMES[result->verdict]);
        append_markdown_sentence(out, result->quarantine);
        g_string_append_c(out, '\n');
    }
}

static void append_answers(GString *out, const Run *run, const Summary *summary,
                           const Analyses *analyses) {
    g_string_append_printf(out, "\n### Verdict\n\n- %s\n", summary->advice);
    for (size_t i = 0; i < summary->declared.notes->len; i++) {
        append_markdown_sentence(g_string_append(out, "- "), summary->declared.notes->pdata[i]);
        g_string_append_c(out, '\n');
    }
    if (run->unmeasured) {
        g_string_append(out, "- Strict mode and the context were not measured: ");
        append_markdown_sentence(out, run->unmeasured);
        g_string_append(out, ".\n");
    }
    g_autofree char *strict = analyses_strict_headline(analyses);
    if (strict) {
        g_string_append(out, "- ");
        append_markdown_sentence(out, strict);
        g_string_append_c(out, '\n');
    }
}

static void append_tally_row(GString *out, const Tally *tally, const Tally *total) {
    g_string_append(out, "| ");
    append_markdown_text(out, tally->family ? tally->family : "all");
    g_string_append_printf(out, " | %zu |", tally->results);
    for (int verdict = VERDICT_MATCH; verdict >= 0; verdict--) {
        if (verdict_has_column(total, verdict)) {
            g_string_append_printf(out, " %zu |", tally->verdicts[verdict]);
        }
    }
    g_string_append_printf(out, " %zu | %zu |\n", tally->known, tally->unexpected);
}

static void append_families(GString *out, const Summary *summary) {
    g_autoptr(GString) rule = g_string_new("|---|--:|--:|--:|");
    g_string_append(out, "\n### Families\n\n| Family | results |");
    for (int verdict = VERDICT_MATCH; verdict >= 0; verdict--) {
        if (verdict_has_column(&summary->total, verdict)) {
            g_string_append_printf(out, " %s |", VERDICT_NAMES[verdict]);
            g_string_append(rule, "--:|");
        }
    }
    g_string_append_printf(out, " known | unexpected |\n%s\n", rule->str);
    for (size_t i = 0; i < summary->families->len; i++) {
        append_tally_row(out, summary->families->pdata[i], &summary->total);
    }
    append_tally_row(out, &summary->total, &summary->total);
}

static void append_cause_row(GString *out, const Cause *cause, size_t rank) {
    g_auto(ResultText) example = result_text(cause->example);
    g_autofree char *extent = cause_extent(cause);
    g_string_append_printf(out, "| %zu | %s | ", rank, harm_in_words(cause->harm));
    append_markdown_sentence(out, cause->cause);
    append_markdown_sentence(g_string_append(out, " | "), extent);
    append_markdown_sentence(g_string_append(out, " | "), cause->fix);
    append_markdown_cell(out, example.template);
    g_string_append(out, " |\n");
}

static void append_causes(GString *out, const GPtrArray *causes) {
    if (causes->len == 0) {
        return;
    }
    g_string_append(out, "### Causes\n\n| | Harm | Cause | Extent | Fix | Smallest example |\n"
                         "|--:|---|---|---|---|---|\n");
    for (size_t i = 0; i < MIN(causes->len, CAUSES_SHOWN); i++) {
        append_cause_row(out, causes->pdata[i], i + 1);
    }
    if (causes->len > CAUSES_SHOWN) {
        g_string_append_printf(out, "\nAnd %u more in report.html.\n", causes->len - CAUSES_SHOWN);
    }
    g_string_append_c(out, '\n');
}

void append_markdown_summary(GString *out, const Run *run, const Summary *summary,
                             const Analyses *analyses) {
    g_string_append_printf(out, "## %s: ", summary->passed ? "PASS" : "FAIL");
    append_markdown_text(out, run->target);
    g_string_append(out, " against Airflow ");
    append_markdown_text(out, run->airflow);
    g_string_append(out, "\n\n");
    append_causes(out, summary->causes);
    append_news(out, run, summary);
    append_answers(out, run, summary, analyses);
    append_quarantined(out, summary->quarantined);
    append_families(out, summary);
}

/* Prints the rules. Their text ships with airpact, and is Markdown already. */
#include "report/rules.h"

#include "report/columns.h"

enum { TERMINAL_WIDTH = 80, PAGE_WIDTH = 120 };

static const char OPENING[] =
    "# Lint rules\n\n"
    "`airpact lint --rules --format markdown` writes this page, and `airpact lint --explain RULE`\n"
    "prints one entry of it. The examples leave out their usual imports. [Linting DAGs](lint.md)\n"
    "says how to run the rules and how to silence a finding.\n";

static const char *const HEADINGS[EFFECT_COUNT] = {
    [EFFECT_FAILS] = "The task will fail",
    [EFFECT_SILENT] = "The run stays green, and is wrong",
    [EFFECT_UNSAFE] = "The DAG is unsafe",
    [EFFECT_ADVICE] = "Advice, given with `--advice`",
    [EFFECT_UNREAD] = "A file was not checked",
    [EFFECT_MISWRITTEN] = "A comment was not understood",
};

void append_rule_list(GString *out) {
    for (RuleId rule = 0; rule < RULE_COUNT; rule++) {
        g_string_append_printf(out, "%-32s %s\n", RULES[rule]->name,
                               effect_words(RULES[rule]->effect));
    }
}

static void append_indented(GString *out, const char *code) {
    g_auto(GStrv) lines = g_strsplit(code, "\n", -1);
    for (char **line = lines; *line && (**line || line[1]); line++) {
        g_string_append_printf(out, "%s%s\n", **line ? "    " : "", *line);
    }
}

static void append_wrong_label(GString *out, const Rule *rule) {
    if (rule->airflow) {
        g_string_append_printf(out, "\nThis is wrong on Airflow %s:\n\n", rule->airflow);
    } else {
        g_string_append(out, "\nThis is wrong:\n\n");
    }
}

void append_rule_explanation(GString *out, const Rule *rule, Palette palette) {
    g_string_append_printf(out, "%s%s%s (%s)\n\n", palette.bold, rule->name, palette.reset,
                           effect_words(rule->effect));
    append_paragraph(out, rule->explanation, "", TERMINAL_WIDTH);
    append_wrong_label(out, rule);
    append_indented(out, rule->wrong);
    g_string_append(out, "\nThis repairs it:\n\n");
    append_indented(out, rule->repaired);
}

void append_rule_entry(GString *out, const Rule *rule) {
    append_paragraph(out, rule->explanation, "", PAGE_WIDTH);
    append_wrong_label(out, rule);
    g_string_append_printf(out, "```python\n%s```\n\nThis repairs it:\n\n```python\n%s```\n",
                           rule->wrong, rule->repaired);
}

void append_rule_reference(GString *out) {
    g_string_append(out, OPENING);
    for (Effect effect = EFFECT_FAILS; effect < EFFECT_COUNT; effect++) {
        g_string_append_printf(out, "\n## %s\n", HEADINGS[effect]);
        for (RuleId rule = 0; rule < RULE_COUNT; rule++) {
            if (RULES[rule]->effect == effect) {
                g_string_append_printf(out, "\n### %s\n\n", RULES[rule]->name);
                append_rule_entry(out, RULES[rule]);
            }
        }
    }
}

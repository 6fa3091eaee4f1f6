/* Prints the table of a case's answers in as few lines as tell it all. */
#include "cli/answers.h"

#include "judge/result_text.h"
#include "support/terminal.h"

const char *variant_name(unsigned variant) {
    static const char *const names[VARIANT_COUNT] = {"stock", "lenient", "null-logical-date",
                                                     "lenient+null-logical-date"};
    return names[variant];
}

void print_case_heading(const char *prefix, const Case *item) {
    Palette palette = palette_for(stdout);
    fputs(palette.bold, stdout);
    print_safely(stdout, "%s%s", prefix, item->id);
    printf("%s  %s", palette.reset, palette.dim);
    print_safely(stdout, "%s:%d", item->file->shown, item->line);
    printf("%s\n", palette.reset);
}

static char *in_words(const json_t *json) {
    Observation answer = observation_read(json);
    return outcome_in_words(&answer);
}

static bool read_alike(const json_t *a, const json_t *b) {
    g_autofree char *one = in_words(a);
    g_autofree char *other = in_words(b);
    return g_str_equal(one, other);
}

/* Whether it reads like a variant with one flag fewer. */
static bool adds_nothing(json_t *const *row, unsigned variant) {
    return ((variant & VARIANT_LENIENT) &&
            read_alike(row[variant], row[variant - VARIANT_LENIENT])) ||
           ((variant & VARIANT_NULL_LOGICAL_DATE) &&
            read_alike(row[variant], row[variant - VARIANT_NULL_LOGICAL_DATE]));
}

static bool paths_agree(const Case *item, AnswerTable answers, unsigned variant) {
    const json_t *first = NULL;
    for (size_t i = 0; i < item->scenario_count; i++) {
        const json_t *answer = answers[i][variant];
        first = first ? first : answer;
        if (answer && !read_alike(first, answer)) {
            return false;
        }
    }
    return true;
}

static void print_variant(const Case *item, AnswerTable answers, unsigned variant) {
    bool agree = paths_agree(item, answers, variant);
    for (size_t i = 0; i < item->scenario_count; i++) {
        if (!answers[i][variant] || adds_nothing(answers[i], variant)) {
            continue;
        }
        g_autofree char *line = in_words(answers[i][variant]);
        print_safely(stdout, "  Airflow%s%s%s%s: %s\n", variant ? ", " : "",
                     variant ? variant_name(variant) : "", agree ? "" : ", ",
                     agree ? "" : case_path_name(item->scenarios[i].path), line);
        if (agree) {
            return;
        }
    }
}

void print_answers(const Case *item, AnswerTable answers) {
    for (unsigned variant = 0; variant < variant_count(item); variant++) {
        print_variant(item, answers, variant);
    }
}

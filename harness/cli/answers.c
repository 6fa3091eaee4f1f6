/* Prints the table of a case's answers in as few lines as tell it all. */
#include "cli/answers.h"

#include "support/json.h"
#include "support/terminal.h"

char *describe_answer(const json_t *answer) {
    json_t *fields = json_object_get(answer, "fields");
    const json_t *error = json_object_get(answer, "error");
    if (fields) {
        bool alone = json_object_size(fields) == 1;
        return json_to_string(alone ? json_object_iter_value(json_object_iter(fields)) : fields);
    }
    GString *line = g_string_new(error ? json_member_string(error, "type") : "unsupported");
    g_string_append(line, ": ");
    append_visible(line, json_text(error ? json_object_get(error, "message")
                                         : json_object_get(answer, "unsupported")));
    if (g_strcmp0(json_member_string(answer, "state"), "up_for_retry") == 0) {
        g_string_append(line, " (up for retry)");
    }
    return g_string_free(line, FALSE);
}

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

static bool read_alike(const json_t *a, const json_t *b) {
    g_autofree char *one = describe_answer(a);
    g_autofree char *other = describe_answer(b);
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
        g_autofree char *line = describe_answer(answers[i][variant]);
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

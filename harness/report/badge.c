/* Draws three boxes: the Airflow, the everyday features that pass, and the share that is refused.
 * A score is never shown without that share, since a target could raise it by refusing.
 * Nor is it green, or shown alone, when the run left everyday features out. */
#include "report/badge.h"

#include "corpus/sources.h"

enum { BOXES = 3, LETTER_PIXELS = 6, MARGIN_PIXELS = 7 };

static const char LAST_WORDS[] = "% of results refused";

static const char *score_colour(Score score) {
    if (score.taken == 0 || (score.passed == score.taken && score.not_run > 0)) {
        return "#586174";
    }
    if (score.passed == score.taken) {
        return "#167a4c";
    }
    return score.passed * 2 >= score.taken ? "#96600a" : "#c22a36";
}

static GStrv box_texts(const Entrant *entrant) {
    Score everyday = entrant->tiers[TIER_EVERYDAY];
    GStrv texts = g_new0(char *, BOXES + 1);
    texts[0] = g_strdup_printf("Airflow %s templates", entrant->run->airflow);
    g_autofree char *not_run = g_strdup_printf(" (%zu not run)", everyday.not_run);
    texts[1] = g_strdup_printf("%zu of %zu everyday features%s", everyday.passed, everyday.taken,
                               everyday.not_run > 0 ? not_run : "");
    texts[2] = g_strdup_printf("%u%s", score_percent_refused(entrant->results), LAST_WORDS);
    return texts;
}

char *badge_text(const Entrant *entrant) {
    g_auto(GStrv) texts = box_texts(entrant);
    return g_strjoinv(", ", texts);
}

char *badge_file(const Entrant *entrant) {
    g_autofree char *name = g_uri_escape_string(entrant->run->target, NULL, FALSE);
    return g_strdup_printf("badge-%s.svg", name);
}

void append_badge(GString *out, const Entrant *entrant) {
    const char *colours[BOXES] = {"#2a303d", score_colour(entrant->tiers[TIER_EVERYDAY]),
                                  "#586174"};
    g_auto(GStrv) texts = box_texts(entrant);
    g_autoptr(GString) boxes = g_string_new(NULL);
    long left = 0;
    for (size_t i = 0; i < BOXES; i++) {
        long length = g_utf8_strlen(texts[i], -1) * LETTER_PIXELS;
        long width = length + 2L * MARGIN_PIXELS;
        g_autofree char *box = g_markup_printf_escaped(
            "<rect x=\"%ld\" width=\"%ld\" height=\"20\" fill=\"%s\"/>"
            "<text x=\"%ld\" y=\"14\" textLength=\"%ld\" "
            "lengthAdjust=\"spacingAndGlyphs\">%s</text>",
            left, width, colours[i], left + MARGIN_PIXELS, length, texts[i]);
        g_string_append(boxes, box);
        left += width;
    }
    g_autofree char *text = badge_text(entrant);
    g_autofree char *start =
        g_markup_printf_escaped("<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%ld\" "
                                "height=\"20\" viewBox=\"0 0 %ld 20\" "
                                "role=\"img\" aria-label=\"%s\" fill=\"#fff\" font-size=\"11\" "
                                "font-family=\"Verdana,DejaVu Sans,sans-serif\">",
                                left, left, text);
    g_string_append_printf(out, "%s%s</svg>\n", start, boxes->str);
}

static bool is_badge(const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *text = NULL;
    return g_pattern_match_simple("badge-*.svg", name) &&
           g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
           g_file_get_contents(path, &text, NULL, NULL) && strstr(text, LAST_WORDS);
}

GStrv badges_in(const char *folder) {
    g_autoptr(GStrvBuilder) badges = g_strv_builder_new();
    g_autoptr(GPtrArray) names = list_folder(folder, NULL);
    for (size_t i = 0; names && i < names->len; i++) {
        if (is_badge(folder, names->pdata[i])) {
            g_strv_builder_add(badges, names->pdata[i]);
        }
    }
    return g_strv_builder_end(badges);
}

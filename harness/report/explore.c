/* The explorer's output. It must load as a case file, whatever a target said. */
#include "report/explore.h"

#include "judge/outcome.h"
#include "judge/result_text.h"
#include "report/case_text.h"
#include "support/terminal.h"
#include "target/secrets.h"

enum { SHOWN_CHARACTERS = 200 };

/* Appends a Lua comment. It is always one line: a target's words must not end the comment and
 * become code. */
static void append_comment(GString *out, const char *label, const char *text) {
    g_autofree char *start = g_utf8_make_valid(text, -1);
    bool is_cut = g_utf8_strlen(start, -1) > SHOWN_CHARACTERS;
    size_t length = is_cut ? (size_t)(g_utf8_offset_to_pointer(start, SHOWN_CHARACTERS) - start)
                           : strlen(start);
    g_string_append_printf(out, "-- %-8s ", label);
    append_visible(out, (Text){start, length});
    g_string_append(out, is_cut ? "…\n" : "\n");
}

static void append_outcome(GString *out, const char *label, const Observation *outcome) {
    g_autofree char *description = outcome->json ? outcome_in_words(outcome) : NULL;
    append_comment(out, label, description ? description : "no answer");
}

static void append_example(GString *out, const Target *target, const Trial *finding, guint32 seed,
                           size_t number) {
    g_string_append_c(out, '\n');
    append_comment(out, VERDICT_NAMES[finding->ruling.verdict], finding->ruling.cause);
    append_outcome(out, "Airflow", &finding->stock);
    if (!same_outcome(&finding->stock, &finding->predicted)) {
        append_outcome(out, "predicted", &finding->predicted);
    }
    g_auto(Observation) observation =
        observation_read(mask_reply(target, finding->observation.json, &finding->stock));
    append_outcome(out, "target", &observation);
    g_autofree char *name = g_strdup_printf("find %zu of seed %u", number, seed);
    append_case(out, name, finding);
}

static void append_count(GString *out, const char *label, size_t count, size_t total) {
    g_string_append_printf(out, "--   %-12s %7zu  %7.3f%%\n", label, count,
                           100.0 * (double)count / (double)total);
}

static void append_summary(GString *out, const Exploration *exploration, const Target *target,
                           const char *airflow) {
    g_string_append_printf(out, "\n-- Seed %u: %zu template%s on ", exploration->seed,
                           exploration->tried, plural(exploration->tried));
    append_visible(out, text_of(target->name));
    g_string_append_printf(out, " and on Airflow %s\n", airflow);
    append_count(out, "rendered", exploration->rendered, exploration->tried);
    for (size_t verdict = 0; verdict < VERDICT_COUNT; verdict++) {
        append_count(out, verdict == VERDICT_UNRECORDED ? "not judged" : VERDICT_NAMES[verdict],
                     exploration->verdicts[verdict], exploration->tried);
    }
    if (exploration->known > 0) {
        g_string_append_printf(out, "-- Left out: %zu whose cause is a known gap.\n",
                               exploration->known);
    }
    size_t cases = exploration->examples->len;
    g_string_append_printf(out, "-- %zu find%s; %zu shrunk to the %zu case%s above.\n",
                           exploration->findings, plural(exploration->findings),
                           exploration->shrunk, cases, plural(cases));
}

void append_exploration(GString *out, const Exploration *exploration, const Target *target,
                        const char *airflow) {
    g_string_append(out, "local t = require \"airpact\"\n");
    for (size_t i = 0; i < exploration->examples->len; i++) {
        append_example(out, target, exploration->examples->pdata[i], exploration->seed, i + 1);
    }
    append_summary(out, exploration, target, airflow);
}

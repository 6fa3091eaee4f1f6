/* The terminal report. Colour only repeats what the words say. */
#include "report/terminal.h"

#include "judge/result_text.h"
#include "report/cause_text.h"
#include "report/github.h"
#include "report/not_checked.h"
#include "support/terminal.h"

enum {
    CAUSES_SHOWN = 25,
    RESULTS_SHOWN = 40,
    EXAMPLES_SHOWN = 5,
    NARROWEST_FAMILY = 6,
    NARROWEST_COUNT = 7
};

typedef struct {
    GString *out;
    Palette palette;
    const Run *run;
    const Summary *summary;
    bool everything;
} Page;

/* Appends text that may be a user's or a target's. */
G_GNUC_PRINTF(3, 4)
static void say(const Page *page, const char *colour, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_string_append(page->out, colour);
    append_printable(page->out, text_of(text));
    g_string_append(page->out, *colour ? page->palette.reset : "");
}

static const char *colour_of(const Page *page, Verdict verdict) {
    if (verdict_passes(verdict)) {
        return page->palette.green;
    }
    return verdict < VERDICT_LOUD ? page->palette.red : page->palette.yellow;
}

static const char *text_or(const char *text, const char *fallback) {
    return text ? text : fallback;
}

static void print_heading(const Page *page) {
    const Run *run = page->run;
    say(page, page->palette.bold, "%s", run->target);
    g_autofree char *program =
        g_strjoin(" ", text_or(run->greeting.name, "?"), text_or(run->greeting.version, "?"), NULL);
    say(page, "", " (%s, engine: %s) against Airflow %s\n", on_one_line(program),
        ENGINE_NAMES[run->greeting.engine], text_or(run->versions.airflow, run->airflow));
}

static int width_of(const char *heading) {
    return MAX((int)strlen(heading), NARROWEST_COUNT) + 2;
}

static void print_count(const Page *page, const char *colour, const char *heading, size_t count) {
    if (count > 0) {
        say(page, colour, "%*zu", width_of(heading), count);
    } else {
        say(page, page->palette.dim, "%*s", width_of(heading), "-");
    }
}

static void print_row(const Page *page, const Tally *tally, int family_width) {
    const char *family = tally->family ? tally->family : "all";
    say(page, tally->family ? "" : page->palette.bold, "%s%*s", family,
        family_width - (int)g_utf8_strlen(family, -1), "");
    print_count(page, "", "results", tally->results);
    for (int verdict = VERDICT_MATCH; verdict >= 0; verdict--) {
        if (verdict_has_column(&page->summary->total, verdict)) {
            print_count(page, colour_of(page, verdict), VERDICT_NAMES[verdict],
                        tally->verdicts[verdict]);
        }
    }
    print_count(page, "", "known", tally->known);
    print_count(page, page->palette.red, "unexpected", tally->unexpected);
    say(page, "", "\n");
}

static void print_table(const Page *page) {
    const GPtrArray *families = page->summary->families;
    int family_width = NARROWEST_FAMILY;
    for (size_t i = 0; i < families->len; i++) {
        const Tally *tally = families->pdata[i];
        family_width = MAX(family_width, (int)g_utf8_strlen(tally->family, -1));
    }
    const char *dim = page->palette.dim;
    say(page, dim, "\n%-*s%*s", family_width, "family", width_of("results"), "results");
    for (int verdict = VERDICT_MATCH; verdict >= 0; verdict--) {
        if (verdict_has_column(&page->summary->total, verdict)) {
            say(page, dim, "%*s", width_of(VERDICT_NAMES[verdict]), VERDICT_NAMES[verdict]);
        }
    }
    say(page, dim, "%*s%*s\n", width_of("known"), "known", width_of("unexpected"), "unexpected");
    for (size_t i = 0; i < families->len; i++) {
        print_row(page, families->pdata[i], family_width);
    }
    print_row(page, &page->summary->total, family_width);
}

static size_t shown_of(const Page *page, size_t count, size_t usual) {
    return page->everything ? count : MIN(count, usual);
}

static void print_rest(const Page *page, size_t count, size_t shown) {
    if (count > shown) {
        say(page, page->palette.dim, "… and %zu more: see the reports, or add --all\n",
            count - shown);
    }
}

static void print_cause(const Page *page, const Cause *cause, size_t rank) {
    g_auto(ResultText) example = result_text(cause->example);
    g_autofree char *extent = cause_extent(cause);
    say(page, "", "\n%3zu. ", rank);
    say(page, cause->harm >= HARM_LOUD ? page->palette.yellow : page->palette.red, "%-10s",
        harm_in_words(cause->harm));
    say(page, page->palette.bold, "%s", cause->cause);
    say(page, "", ": %s\n     fix       %s\n", extent, cause->fix);
    say(page, page->palette.dim, "     example   %s  (%s:%d)\n", example.template,
        cause->example->file, cause->example->line);
}

/* On a red run the known causes are left to the other reports, so that they bury nothing. */
static void print_causes(const Page *page) {
    g_autoptr(GPtrArray) causes = g_ptr_array_new();
    for (size_t i = 0; i < page->summary->causes->len; i++) {
        Cause *cause = page->summary->causes->pdata[i];
        if (cause->unexpected > 0 || page->summary->total.unexpected == 0 || page->everything) {
            g_ptr_array_add(causes, cause);
        }
    }
    size_t shown = shown_of(page, causes->len, CAUSES_SHOWN);
    if (shown > 0) {
        say(page, page->palette.bold, "\nCauses, worst first\n");
    }
    for (size_t i = 0; i < shown; i++) {
        print_cause(page, causes->pdata[i], i + 1);
    }
    print_rest(page, causes->len, shown);
}

static void print_result(const Page *page, const Result *result) {
    bool fixed = result->standing == STANDING_FIXED;
    say(page, colour_of(page, result->verdict), "\n%s",
        fixed ? STANDING_NAMES[STANDING_FIXED] : VERDICT_NAMES[result->verdict]);
    say(page, page->palette.bold, "  %s:%d", result->file, result->line);
    say(page, "", "  %s [%s]\n", result->name, result->path);
    append_result_text(page->out, page->run, result, "  ");
}

/* Prints one unexpected result for each of the worst causes, and gives their number. */
static size_t print_examples(const Page *page) {
    size_t shown = 0;
    for (size_t i = 0; i < page->summary->causes->len && shown < EXAMPLES_SHOWN; i++) {
        const Cause *cause = page->summary->causes->pdata[i];
        if (cause->unexpected > 0) {
            print_result(page, cause->example);
            shown++;
        }
    }
    return shown;
}

/* Hundreds of corpus results with one cause say no more than the first, and would push the causes
 * off the screen. Each of a user's own tasks matters. */
static void print_unexpected(const Page *page) {
    const GPtrArray *unexpected = page->summary->unexpected;
    size_t shown = shown_of(page, unexpected->len, RESULTS_SHOWN);
    if (shown < unexpected->len && page->run->scope != SCOPE_DAGS) {
        shown = print_examples(page);
    } else {
        for (size_t i = 0; i < shown; i++) {
            print_result(page, unexpected->pdata[i]);
        }
    }
    print_rest(page, unexpected->len, shown);
}

static void print_stale(const Page *page) {
    for (size_t i = 0; i < page->run->stale->len; i++) {
        say(page, page->palette.yellow, "\nstale");
        say(page, "", "  %s is a known gap, but no case has that id; `airpact accept` removes it\n",
            (const char *)page->run->stale->pdata[i]);
    }
}

static void print_notes(const Page *page) {
    const GPtrArray *notes = page->summary->declared.notes;
    for (size_t i = 0; i < notes->len; i++) {
        say(page, "", "%s%s\n", i == 0 ? "\n" : "", (const char *)notes->pdata[i]);
    }
}

static void print_quarantined(const Page *page) {
    for (size_t i = 0; i < page->summary->quarantined->len; i++) {
        const Result *result = page->summary->quarantined->pdata[i];
        say(page, page->palette.yellow, "%squarantined", i == 0 ? "\n" : "");
        say(page, "", "  %s (%s this time): %s\n", result->id, VERDICT_NAMES[result->verdict],
            result->quarantine);
    }
}

static void print_executed(const Page *page) {
    size_t count = page->summary->ran_in_bash;
    if (count > 0) {
        say(page, "", "\nExecuted %zu command%s in bash, for cases with `execute = true`\n", count,
            plural(count));
    }
}

static void print_closing(const Page *page) {
    const Tally *total = &page->summary->total;
    bool passed = page->summary->passed;
    if (page->run->unmeasured) {
        say(page, page->palette.dim, "\nStrict mode and the context were not measured: %s.",
            page->run->unmeasured);
    }
    say(page, passed ? page->palette.green : page->palette.red, "\n%s", passed ? "PASS" : "FAIL");
    say(page, "", ": %zu result%s, %zu unexpected", total->results, plural(total->results),
        total->unexpected);
    if (total->fixed > 0) {
        say(page, "", " (%zu of them fixed)", total->fixed);
    }
    say(page, "", ", %zu known gap%s", total->known, plural(total->known));
    if (total->quarantined > 0) {
        say(page, page->palette.yellow, ", %zu quarantined", total->quarantined);
    }
    if (total->verdicts[VERDICT_REFUSED] > 0) {
        say(page, "", ", %zu refused", total->verdicts[VERDICT_REFUSED]);
    }
    if (page->run->stale->len > 0) {
        say(page, "", ", %u stale", page->run->stale->len);
    }
    size_t not_checked = unchecked_count(page->run->not_checked);
    if (not_checked > 0) {
        say(page, page->palette.yellow, ", %zu place%s not fully checked", not_checked,
            plural(not_checked));
    }
    if (page->run->skipped > 0) {
        say(page, "", ", %zu skipped that this Airflow cannot run", page->run->skipped);
    }
    say(page, "", "\n");
}

void print_run(FILE *stream, const Run *run, const Summary *summary, bool everything) {
    g_autoptr(GString) out = g_string_new(NULL);
    Page page = {out, palette_for(stream), run, summary, everything};
    print_heading(&page);
    print_causes(&page);
    print_unexpected(&page);
    print_table(&page);
    print_stale(&page);
    print_quarantined(&page);
    append_not_checked(out, run->not_checked, everything);
    print_notes(&page);
    print_executed(&page);
    print_closing(&page);
    print_inert(stream, out);
}

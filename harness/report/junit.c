/* The JUnit view. It keeps to the schema of Jenkins's xUnit plugin, which refuses a file with any
 * other attribute, such as `skipped` on <testsuites> or `file` on <testcase>. */
#include "report/junit.h"

#include <assert.h>

#include "judge/result_text.h"
#include "support/terminal.h"

/* XML has no way to write most control characters, so they are spelt out first. */
static void append_xml(GString *out, const char *text) {
    static const char plain[] = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS " _-./@:,()";
    if (!text[strspn(text, plain)]) {
        g_string_append(out, text);
        return;
    }
    g_autoptr(GString) printable = g_string_new(NULL);
    append_printable(printable, text_of(text));
    g_autofree char *escaped = g_markup_escape_text(printable->str, -1);
    g_string_append(out, escaped);
}

static void append_attribute(GString *out, const char *name, const char *value) {
    g_string_append_c(out, ' ');
    g_string_append(out, name);
    g_string_append(out, "=\"");
    append_xml(out, value);
    g_string_append_c(out, '"');
}

static void append_failure(GString *out, const Run *run, const Result *result) {
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%s:%d\n", result->file, result->line);
    append_result_text(text, run, result, "");
    g_string_append(out, "<failure");
    append_attribute(out, "type", VERDICT_NAMES[result->verdict]);
    append_attribute(out, "message", result->cause ? result->cause : "a known gap is fixed");
    g_string_append_c(out, '>');
    append_xml(out, text->str);
    g_string_append(out, "</failure>");
}

static void append_test(GString *out, const Run *run, const Result *result) {
    g_string_append(out, "    <testcase");
    append_attribute(out, "classname", result->family);
    append_attribute(out, "name", result->id);
    g_string_append_c(out, '>');
    if (result->standing == STANDING_KNOWN) {
        g_string_append(out, "<skipped");
        append_attribute(out, "message", result->reason ? result->reason : "");
        g_string_append(out, "/>");
    } else if (result->standing == STANDING_REFUSED) {
        g_autofree char *message = g_strconcat("refused: ", result->refused_key, NULL);
        append_attribute(g_string_append(out, "<skipped"), "message", message);
        g_string_append(out, "/>");
    } else if (result->standing == STANDING_QUARANTINED) {
        g_autofree char *message = g_strconcat("quarantined: ", result->quarantine, NULL);
        append_attribute(g_string_append(out, "<skipped"), "message", message);
        g_string_append(out, "/>");
    } else if (!result_is_expected(result)) {
        append_failure(out, run, result);
    }
    g_string_append(out, "</testcase>\n");
}

static void append_counts(GString *out, const char *name, Tally tally) {
    append_attribute(out, "name", name);
    g_string_append_printf(out, " tests=\"%zu\" failures=\"%zu\" errors=\"0\"", tally.results,
                           tally.unexpected);
}

static void open_suite(GString *out, const char *name, Tally tally) {
    append_counts(g_string_append(out, "  <testsuite"), name, tally);
    g_string_append_printf(out, " skipped=\"%zu\">\n",
                           tally.known + tally.quarantined + tally.verdicts[VERDICT_REFUSED]);
}

static int by_family(const void *a, const void *b) {
    return strcmp((*(Result *const *)a)->family, (*(Result *const *)b)->family);
}

/* The families are sorted by name too, so each has the next so many results. */
static void append_families(GString *out, const Run *run, const GPtrArray *families) {
    g_autoptr(GPtrArray) results = g_ptr_array_sized_new(run->results->len);
    for (size_t i = 0; i < run->results->len; i++) {
        g_ptr_array_add(results, run_result(run, i));
    }
    g_ptr_array_sort(results, by_family);
    for (size_t i = 0, next = 0; i < families->len; i++) {
        const Tally *family = families->pdata[i];
        open_suite(out, family->family, *family);
        for (size_t j = 0; j < family->results; j++) {
            assert(next < results->len);
            append_test(out, run, results->pdata[next++]);
        }
        g_string_append(out, "  </testsuite>\n");
    }
}

static void append_stale(GString *out, const GPtrArray *stale) {
    open_suite(out, "known gaps", (Tally){.results = stale->len, .unexpected = stale->len});
    for (size_t i = 0; i < stale->len; i++) {
        g_string_append(out, "    <testcase classname=\"known gaps\"");
        append_attribute(out, "name", stale->pdata[i]);
        g_string_append(out,
                        "><failure type=\"stale\" message=\"no case has this id\"/></testcase>\n");
    }
    g_string_append(out, "  </testsuite>\n");
}

void append_junit(GString *out, const Run *run, const Summary *summary) {
    Tally total = summary->total;
    total.results += run->stale->len;
    total.unexpected += run->stale->len;
    g_string_append(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    append_counts(g_string_append(out, "<testsuites"), run->target, total);
    g_string_append(out, ">\n");
    append_families(out, run, summary->families);
    if (run->stale->len > 0) {
        append_stale(out, run->stale);
    }
    g_string_append(out, "</testsuites>\n");
}

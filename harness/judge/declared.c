/* Counts what a target's declarations leave out, and puts it in words. */
#include "judge/declared.h"

#include <assert.h>

#include "support/terminal.h"
#include "target/target.h"

enum { COUNTS_SHOWN = 6 };

static const char SANDBOX_ERROR[] = "SecurityError";

static void count_name(GArray *counts, const char *name) {
    for (size_t i = 0; i < counts->len; i++) {
        NamedCount *count = &g_array_index(counts, NamedCount, i);
        if (g_str_equal(count->name, name)) {
            count->results++;
            return;
        }
    }
    NamedCount first = {name, 1};
    g_array_append_val(counts, first);
}

static int most_common_first(const void *left, const void *right) {
    const NamedCount *a = left;
    const NamedCount *b = right;
    return a->results == b->results ? strcmp(a->name, b->name) : THREE_WAY(b->results, a->results);
}

static DeviationCost cost_of(const Run *run, unsigned bit) {
    DeviationCost cost = {DEVIATION_NAMES[bit],
                          .errors = g_array_new(FALSE, FALSE, sizeof(NamedCount))};
    for (size_t i = 0; i < run->results->len; i++) {
        const Result *result = run_result(run, i);
        if (!(result->excused_by & (1U << bit))) {
            continue;
        }
        cost.results++;
        /* Quoting may come on top of such a result, but is not why it runs. */
        bool is_unseen =
            result->target.executed && result->airflow.json && !result->airflow.executed;
        if (is_unseen && (1U << bit) != DEVIATION_SHELL_QUOTING) {
            cost.unseen++;
            count_name(cost.errors, result->airflow.error.type);
        }
    }
    g_array_sort(cost.errors, most_common_first);
    return cost;
}

static void cost_clear(void *cost) {
    g_array_unref(((DeviationCost *)cost)->errors);
}

char *share_in_words(size_t part, size_t whole) {
    assert(part <= whole && whole > 0);
    double percent = 100.0 * (double)part / (double)whole;
    return g_strdup_printf("%.1f%%", part % whole == 0 ? percent : CLAMP(percent, 0.1, 99.9));
}

/* Appends ": 3 for `a`, 2 for `b`", where `link` is "for". */
static void append_counts(GString *note, const GArray *counts, const char *link) {
    for (size_t i = 0; i < MIN(counts->len, COUNTS_SHOWN); i++) {
        NamedCount count = g_array_index(counts, NamedCount, i);
        g_string_append_printf(note, "%s %zu %s `%s`", i > 0 ? "," : ":", count.results, link,
                               count.name);
        if (g_str_equal(count.name, SANDBOX_ERROR)) {
            g_string_append(note, " (the sandbox's refusal)");
        }
    }
    if (counts->len > COUNTS_SHOWN) {
        g_string_append_printf(note, ", and the rest %s %u more", link, counts->len - COUNTS_SHOWN);
    }
}

static char *note_on_refusals(const Declared *declared, size_t results) {
    g_autofree char *share = share_in_words(declared->refused, results);
    GString *note = g_string_new(NULL);
    g_string_printf(note, "The target refuses %zu of %zu result%s, which leaves out %s",
                    declared->refused, results, plural(results), share);
    append_counts(note, declared->refused_keys, "for");
    return g_string_free(g_string_append_c(note, '.'), FALSE);
}

static char *note_on_cost(const DeviationCost *cost) {
    GString *note = g_string_new(NULL);
    g_string_printf(note, "`%s` excuses %zu result%s", cost->deviation, cost->results,
                    plural(cost->results));
    if (cost->unseen > 0) {
        g_string_append_printf(note, ". In %zu the task runs where Airflow fails", cost->unseen);
        append_counts(note, cost->errors, "with");
    }
    return g_string_free(g_string_append_c(note, '.'), FALSE);
}

static char *note_on_rules(unsigned waived) {
    GString *rules = g_string_new(NULL);
    for (int rule = 1; rule <= LAST_CONTRACT_RULE; rule++) {
        if (is_held_to(waived, rule)) {
            g_string_append_printf(rules, "%s%d", rules->len > 0 ? ", " : "", rule);
        }
    }
    g_autofree char *held = g_string_free(rules, FALSE);
    if (!*held) {
        return g_strdup("The target is held to parity alone, and not to the render contract.");
    }
    return g_strdup_printf("Of the render contract, the target is held only to rule%s %s.",
                           held[1] ? "s" : "", held);
}

/* A stored report without `excused_by` has no cost to show, rather than a cost of nothing. */
static bool knows_its_excuses(const Run *run) {
    for (size_t i = 0; i < run->results->len; i++) {
        const Result *result = run_result(run, i);
        if (result->verdict == VERDICT_DEVIATES && !result->excused_by) {
            return false;
        }
    }
    return true;
}

static void add_costs(Declared *declared, const Run *run) {
    for (unsigned bit = 0; DEVIATION_NAMES[bit]; bit++) {
        if (run->deviations & (1U << bit)) {
            DeviationCost cost = cost_of(run, bit);
            g_array_append_val(declared->costs, cost);
            if (cost.results > 0) {
                g_ptr_array_add(declared->notes, note_on_cost(&cost));
            }
        }
    }
}

/* What the breaches are by parity alone, or NULL when there is none. */
static char *note_on_breaches(const Run *run) {
    size_t parity[VERDICT_COUNT] = {0};
    for (size_t i = 0; i < run->results->len; i++) {
        const Result *result = run_result(run, i);
        parity[result->parity] += result->parity != result->verdict;
    }
    g_autoptr(GString) counts = g_string_new(NULL);
    for (int verdict = VERDICT_MATCH; verdict >= 0; verdict--) {
        if (parity[verdict] > 0) {
            g_string_append_printf(counts, "%s%zu `%s`", counts->len > 0 ? ", " : "",
                                   parity[verdict], VERDICT_NAMES[verdict]);
        }
    }
    if (counts->len == 0) {
        return NULL;
    }
    return g_strdup_printf("By parity alone, the breaches are %s.", counts->str);
}

Declared declared_in(const Run *run) {
    Declared declared = {.refused_keys = g_array_new(FALSE, FALSE, sizeof(NamedCount)),
                         .costs = g_array_new(FALSE, FALSE, sizeof(DeviationCost)),
                         .notes = g_ptr_array_new_with_free_func(g_free)};
    g_array_set_clear_func(declared.costs, cost_clear);
    for (size_t i = 0; i < run->results->len; i++) {
        const Result *result = run_result(run, i);
        if (result->verdict == VERDICT_REFUSED) {
            declared.refused++;
            count_name(declared.refused_keys, result->refused_key);
        }
    }
    g_array_sort(declared.refused_keys, most_common_first);
    if (declared.refused > 0) {
        g_ptr_array_add(declared.notes, note_on_refusals(&declared, run->results->len));
    }
    if (run->waived_rules) {
        g_ptr_array_add(declared.notes, note_on_rules(run->waived_rules));
    }
    char *breaches = note_on_breaches(run);
    if (breaches) {
        g_ptr_array_add(declared.notes, breaches);
    }
    if (knows_its_excuses(run)) {
        add_costs(&declared, run);
    }
    return declared;
}

void declared_clear(Declared *declared) {
    g_array_unref(declared->refused_keys);
    g_array_unref(declared->costs);
    g_ptr_array_unref(declared->notes);
}

/* What is decided about a whole run: its known gaps, its causes, and whether it is safe to ship. */
#include "judge/known_gaps.h"
#include "judge/signature.h"
#include "judge/summary.h"
#include "suite.h"

/* A task that Airflow executes. The result is valid until the next is added. */
static Result *add_result(Run *run, const char *id, Verdict verdict, const char *cause) {
    bool passes = verdict_passes(verdict);
    Result result = {.id = id,
                     .case_id = id,
                     .family = "dates",
                     .verdict = verdict,
                     .cause = cause,
                     .root.harm = verdict == VERDICT_SILENT ? HARM_SILENT : HARM_LOUD,
                     .standing = passes ? STANDING_PASS : STANDING_NEW,
                     .signature = verdict_is_gap(verdict) ? "got" : NULL,
                     .scenario = "{\"id\":\"a scenario\"}",
                     .airflow.executed = !passes,
                     .target.executed = passes || verdict == VERDICT_SILENT};
    g_array_append_val(run->results, result);
    return run_result(run, run->results->len - 1);
}

/* Each is set beside a pin of a loud result with the signature "got". */
static const struct {
    const char *id;
    Verdict verdict;
    const char *signature;
    Standing standing;
    bool passed;
} STANDINGS[] = {
    {"pinned", VERDICT_LOUD, "got", STANDING_KNOWN, true},
    {"pinned", VERDICT_LOUD, "other", STANDING_CHANGED},
    {"pinned", VERDICT_SILENT, "got", STANDING_CHANGED},
    {"pinned", VERDICT_CRASH, NULL, STANDING_CHANGED},
    {"pinned", VERDICT_MATCH, NULL, STANDING_FIXED},
    {"free", VERDICT_LOUD, "got", STANDING_NEW},
    {"free", VERDICT_DEVIATES, NULL, STANDING_PASS, true},
};

START_TEST(a_pin_excuses_one_exact_difference) {
    g_autoptr(KnownGaps) gaps = known_gaps_new();
    known_gaps_add(gaps, gaps->causes, "cause", "why", NULL);
    pins_set(gaps->pins, pins_on(gaps->pins, NULL), "pinned",
             (Pin){"cause", NULL, VERDICT_LOUD, "got"});
    g_autoptr(Run) run = run_new();
    Result *result = add_result(run, STANDINGS[_i].id, STANDINGS[_i].verdict, NULL);
    result->signature = STANDINGS[_i].signature;

    known_gaps_apply(gaps, run);

    ck_assert_int_eq(result->standing, STANDINGS[_i].standing);
    g_autoptr(Summary) summary = summarise(run);
    ck_assert_int_eq(summary->passed, STANDINGS[_i].passed);
}

static char *signature_of(const char *text, int rule) {
    g_auto(Observation) observation =
        observation_read(json_pack("{sb s{ss}}", "executed", true, "fields", "text", text));
    return gap_signature(&(Ruling){.rule = rule}, &observation, false);
}

START_TEST(a_signature_leaves_out_addresses_and_names_the_rule) {
    g_autofree char *signature = signature_of("<T at 0x7f12>", 1);
    ck_assert_str_eq(signature, "rules [1], {\"text\":\"<T at 0x…>\"}");
}

START_TEST(a_cut_signature_still_tells_two_texts_apart) {
    g_autofree char *text = g_strnfill(1000, 'a');
    g_autofree char *one = signature_of(text, 0);
    text[999] = 'b';
    g_autofree char *other = signature_of(text, 0);
    ck_assert_uint_lt(strlen(one), 200);
    ck_assert_str_ne(one, other);
}

START_TEST(causes_are_ranked_by_harm_and_then_by_count) {
    g_autoptr(Run) run = run_new();
    add_result(run, "a", VERDICT_LOUD, "rare");
    add_result(run, "b", VERDICT_LOUD, "usual")->standing = STANDING_KNOWN;
    add_result(run, "c", VERDICT_LOUD, "usual");
    add_result(run, "d", VERDICT_SILENT, "worst");
    g_autoptr(Summary) summary = summarise(run);
    Cause **causes = (Cause **)summary->causes->pdata;
    ck_assert_uint_eq(summary->causes->len, 3);
    ck_assert_str_eq(causes[0]->cause, "worst");
    ck_assert_str_eq(causes[1]->cause, "usual");
    ck_assert_uint_eq(causes[1]->unexpected, 1);
    ck_assert_str_eq(causes[1]->example->id, "c");
}

/* A run of one match, and `count` known gaps with this verdict. */
static const struct {
    Scope scope;
    Verdict verdict;
    int count;
    const char *advice;
} ADVICE[] = {
    {SCOPE_CORPUS, VERDICT_LOUD, 0, "Safe to ship: every result"},
    {SCOPE_CORPUS, VERDICT_LOUD, 1, "Safe to ship: nothing is silently wrong"},
    {SCOPE_CORPUS, VERDICT_LOUD, 2, "Not proven safe: it executed 1 of the 3"},
    {SCOPE_CORPUS, VERDICT_SILENT, 1, "Not safe to ship: 1 silently wrong"},
    {SCOPE_CORPUS, VERDICT_BREACH, 1, "Not safe to ship: 0 silently wrong, 1 in breach"},
    {SCOPE_CORPUS, VERDICT_TIMEOUT, 1, "Not proven safe: 1 of 2 results could not be judged"},
    {SCOPE_PART, VERDICT_LOUD, 0, "Not proven safe: that takes the whole corpus"},
    {SCOPE_DAGS, VERDICT_LOUD, 0, "Not proven safe: your DAGs' templates ran"},
};

START_TEST(safe_to_ship_is_said_only_with_proof) {
    g_autoptr(Run) run = run_new();
    run->scope = ADVICE[_i].scope;
    add_result(run, "a", VERDICT_MATCH, NULL);
    for (int i = 0; i < ADVICE[_i].count; i++) {
        add_result(run, "b", ADVICE[_i].verdict, "cause")->standing = STANDING_KNOWN;
    }
    g_autoptr(Summary) summary = summarise(run);
    ck_assert_msg(g_str_has_prefix(summary->advice, ADVICE[_i].advice), "%s", summary->advice);
}

START_TEST(changes_are_counted_from_the_earlier_run) {
    g_autoptr(Run) run = run_new();
    run->earlier = run_new();
    add_result(run->earlier, "same", VERDICT_LOUD, "cause");
    add_result(run->earlier, "worse", VERDICT_LOUD, "cause");
    add_result(run->earlier, "gone", VERDICT_MATCH, NULL);
    add_result(run, "same", VERDICT_LOUD, "cause");
    add_result(run, "worse", VERDICT_SILENT, "cause");
    g_autoptr(Summary) summary = summarise(run);
    ck_assert_uint_eq(summary->changes->len, 2);
    ck_assert_uint_eq(count_changes(summary->changes, CHANGE_CHANGED), 1);
    ck_assert_uint_eq(count_changes(summary->changes, CHANGE_GONE), 1);
}

Suite *test_suite(void) {
    Suite *suite = suite_create("run");
    TCase *gaps = suite_add_case(suite, "known gaps");
    tcase_add_loop_test(gaps, a_pin_excuses_one_exact_difference, 0, COUNT_OF(STANDINGS));
    tcase_add_test(gaps, a_signature_leaves_out_addresses_and_names_the_rule);
    tcase_add_test(gaps, a_cut_signature_still_tells_two_texts_apart);
    TCase *summary = suite_add_case(suite, "summary");
    tcase_add_test(summary, causes_are_ranked_by_harm_and_then_by_count);
    tcase_add_loop_test(summary, safe_to_ship_is_said_only_with_proof, 0, COUNT_OF(ADVICE));
    tcase_add_test(summary, changes_are_counted_from_the_earlier_run);
    return suite;
}

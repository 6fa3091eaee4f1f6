/* How the analyses read and decide, apart from any target: the strict report from pairs of results,
 * and the discovered context from its document. */
#include "analysis/strict_report.h"
#include "judge/discovered.h"
#include "suite.h"

static Run *strict, *lenient;

static void set_up(void) {
    strict = run_new();
    lenient = run_new();
}

static void tear_down(void) {
    run_free(strict);
    run_free(lenient);
}

static KeptObservation observed(bool executed) {
    return (KeptObservation){.json = "{}",
                             .words = TEXT("words"),
                             .error = {"UndefinedError", "'x' is undefined", "text"},
                             .executed = executed};
}

/* Adds a result that Airflow renders, unless it is a match, which keeps no answer. The pointer
 * holds until `run` gets another. */
static Result *add(Run *run, const char *id, Verdict verdict, bool executed) {
    Result result = {.id = id,
                     .name = "load, sql",
                     .family = "filters",
                     .path = "operator",
                     .file = "a.lua",
                     .verdict = verdict,
                     .cause = "a cause",
                     .scenario = "{\"fields\":{\"text\":\"{{ x }}\"}}",
                     .airflow = verdict == VERDICT_MATCH ? (KeptObservation){0} : observed(true),
                     .target = observed(executed)};
    g_array_append_val(run->results, result);
    return run_result(run, run->results->len - 1);
}

/* One scenario under both policies, and what the report makes of it beside one that matches. */
static const struct {
    Verdict strict, lenient;
    bool executes_if_strict, executes_if_lenient;
    StrictCounts total;
    StrictAnswer for_corpus, for_dags;
} PAIRS[] = {
    {VERDICT_LOUD,
     VERDICT_SILENT,
     false,
     true,
     {2, .blockers = 1, .wrong_today = 1},
     STRICT_HAS_BLOCKERS,
     STRICT_HAS_BLOCKERS},
    {VERDICT_LOUD,
     VERDICT_MATCH,
     false,
     true,
     {2, .blockers = 1, .right_today = 1},
     STRICT_HAS_BLOCKERS,
     STRICT_HAS_BLOCKERS},
    {VERDICT_MATCH, VERDICT_SILENT, false, true, {2, .gains = 1}, STRICT_READY, STRICT_READY},
    {VERDICT_SILENT,
     VERDICT_SILENT,
     true,
     true,
     {2, .uncaught = 1},
     STRICT_READY,
     STRICT_HAS_FAILURES},
    {VERDICT_LOUD, VERDICT_LOUD, false, false, {2}, STRICT_READY, STRICT_HAS_FAILURES},
    {VERDICT_UNSUPPORTED,
     VERDICT_UNSUPPORTED,
     false,
     false,
     {2, .unjudged = 1},
     STRICT_READY,
     STRICT_HAS_FAILURES},
    {VERDICT_CRASH,
     VERDICT_MATCH,
     false,
     true,
     {2, .unjudged = 1},
     STRICT_IN_DOUBT,
     STRICT_HAS_FAILURES},
};

START_TEST(a_pair_of_results_decides_the_answer) {
    add(strict, "fine", VERDICT_MATCH, true);
    add(strict, "x", PAIRS[_i].strict, PAIRS[_i].executes_if_strict);
    add(lenient, "x", PAIRS[_i].lenient, PAIRS[_i].executes_if_lenient);
    g_autoptr(StrictReport) corpus =
        strict_report_new(strict, lenient, (StrictSetup){.by_task = false}, NULL);
    g_autoptr(StrictReport) dags =
        strict_report_new(strict, lenient, (StrictSetup){.by_task = true}, NULL);
    ck_assert_mem_eq(&corpus->total, &PAIRS[_i].total, sizeof(StrictCounts));
    ck_assert_int_eq(corpus->answer, PAIRS[_i].for_corpus);
    ck_assert_int_eq(dags->answer, PAIRS[_i].for_dags);
}
END_TEST

START_TEST(a_target_that_executes_nothing_is_not_measured) {
    add(strict, "x", VERDICT_LOUD, false);
    add(lenient, "x", VERDICT_LOUD, false);
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(strict_report_new(strict, lenient, (StrictSetup){.by_task = false}, &error));
    ck_assert_ptr_nonnull(strstr(error->message, "executed none"));
}
END_TEST

START_TEST(a_cause_lists_each_task_once_and_the_most_tasks_come_first) {
    add(strict, "a", VERDICT_SILENT, true);
    add(strict, "b", VERDICT_SILENT, true)->name = "load, params";
    add(strict, "c", VERDICT_SILENT, true)->name = "load, env";
    add(strict, "d", VERDICT_SILENT, true)->cause = "wider";
    Result *last = add(strict, "e", VERDICT_SILENT, true);
    last->cause = "wider";
    last->name = "extract, sql";
    g_autoptr(StrictReport) report =
        strict_report_new(strict, lenient, (StrictSetup){.by_task = true}, NULL);
    const StrictFinding *first = report->lists[STRICT_UNCAUGHT]->pdata[0];
    const StrictFinding *second = report->lists[STRICT_UNCAUGHT]->pdata[1];
    ck_assert_str_eq(first->cause, "wider");
    ck_assert_uint_eq(first->tasks->len, 2);
    ck_assert_uint_eq(second->results, 3);
    ck_assert_uint_eq(second->tasks->len, 1);
}
END_TEST

START_TEST(the_rows_of_a_run_type_stay_together) {
    add(strict, "a", VERDICT_MATCH, true);
    add(strict, "b", VERDICT_MATCH, true)->scenario = "{\"run\":{\"type\":\"manual\"}}";
    add(strict, "c", VERDICT_MATCH, true)->path = "bash";
    g_autoptr(StrictReport) report =
        strict_report_new(strict, lenient, (StrictSetup){.by_task = false}, NULL);
    ck_assert_uint_eq(report->rows->len, 3);
    ck_assert_str_eq(g_array_index(report->rows, StrictRow, 1).path, "bash");
    ck_assert_str_eq(g_array_index(report->rows, StrictRow, 2).run_type, "manual");
}
END_TEST

static DiscoveredContext *parse_context(const char *text) {
    g_autoptr(json_t) document = json_loads(text, 0, NULL);
    ck_assert_ptr_nonnull(document);
    return discovered_context_parse(document);
}

START_TEST(a_reading_is_recorded_for_all_paths_or_for_each) {
    g_autoptr(DiscoveredContext) context = parse_context(
        "{\"keys\": {\"manual\": {\"a\": \"str\", \"b\": \"int\", \"c\": \"str\"}}, \"probes\": "
        "{\"keys\": {\"manual\": {\"a\": \"text: x\", \"b\": [null, \"number: 1\", null]}}}}");
    const NameGroup *keys = name_group_find(context->runs, "manual");
    ck_assert_str_eq(name_group_get(keys, "a")->readings[PATH_PYTHON], "text: x");
    ck_assert_ptr_null(name_group_get(keys, "b")->readings[PATH_OPERATOR]);
    ck_assert_str_eq(name_group_get(keys, "b")->readings[PATH_BASH], "number: 1");
    ck_assert(context_name_has_reading(name_group_get(keys, "b")));
    ck_assert(!context_name_has_reading(name_group_get(keys, "c")));
}
END_TEST

START_TEST(parts_of_the_wrong_shape_are_empty) {
    g_autoptr(DiscoveredContext) context =
        parse_context("{\"keys\": [1], \"members\": {\"ti\": 3}, \"filters\": null, \"tags\": {}}");
    ck_assert_uint_eq(context->runs->len, 0);
    ck_assert_uint_eq(name_group_find(context->objects, "ti")->count, 0);
    ck_assert_uint_eq(context->filters->count + context->tags->count, 0);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("analysis");
    TCase *tests = suite_add_case(suite, "strict");
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_loop_test(tests, a_pair_of_results_decides_the_answer, 0, COUNT_OF(PAIRS));
    tcase_add_test(tests, a_target_that_executes_nothing_is_not_measured);
    tcase_add_test(tests, a_cause_lists_each_task_once_and_the_most_tasks_come_first);
    tcase_add_test(tests, the_rows_of_a_run_type_stay_together);
    tests = suite_add_case(suite, "discovered");
    tcase_add_test(tests, a_reading_is_recorded_for_all_paths_or_for_each);
    tcase_add_test(tests, parts_of_the_wrong_shape_are_empty);
    return suite;
}

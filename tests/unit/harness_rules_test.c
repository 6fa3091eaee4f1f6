/* The lint rules: their own examples, the ranges of their findings, and their edits applied.
 * Every file is given as text, in a folder that is not on disk. */
#include "dags/lint/lint.h"
#include "dags/options.h"
#include "suite.h"
#include "support/paths.h"

#define DAG_FILE "/nowhere/dags/orders.py"
#define SQL_FILE "/nowhere/dags/orders.sql"

static Vocabulary vocabulary;
static Overlay *overlay;
static bool gives_advice;
static Declarations declared;

static void set_up(void) {
    ck_assert(vocabulary_load(&vocabulary, release_newest()->version, NULL));
    overlay = overlay_new();
    declared = (Declarations){NULL};
}

static void tear_down(void) {
    overlay_free(overlay);
    vocabulary_clear(&vocabulary);
}

static void set_file(const char *path, const char *text) {
    ck_assert(overlay_set(overlay, path, text_of(text), NULL));
}

static Findings *lint_file(char *path) {
    g_autoptr(GError) error = NULL;
    LintOptions options = {&vocabulary, declared,
                           dag_reader_options(&(DagOptions){NULL}, &(Config){.declared = declared},
                                              vocabulary.release),
                           .overlay = overlay, .gives_advice = gives_advice};
    Findings *findings = lint_paths((char *[]){path, NULL}, &options, &error);
    ck_assert_msg(findings, "%s", error->message);
    return findings;
}

static Findings *lint_dag(const char *code) {
    g_autofree char *path = bundled_path("tests/proofs/imports.txt");
    g_autofree char *imports = NULL;
    ck_assert(g_file_get_contents(path, &imports, NULL, NULL));
    g_autofree char *text = g_strconcat(imports, code, NULL);
    set_file(DAG_FILE, text);
    return lint_file(DAG_FILE);
}

/* A DAG with the arguments `settings`, whose one task has the Python expression `command`. */
static Findings *lint_command(const char *settings, const char *command) {
    g_autofree char *code = g_strdup_printf("with DAG('orders', %s):\n"
                                            "    BashOperator(task_id='load', bash_command=%s)\n",
                                            settings, command);
    return lint_dag(code);
}

static const Finding *only_finding(const Findings *findings) {
    ck_assert_uint_eq(findings->found->len, 1);
    return findings->found->pdata[0];
}

static void assert_clean(const Findings *findings) {
    ck_assert_msg(findings->found->len == 0, "%s", ((Finding *)findings->found->pdata[0])->message);
    ck_assert_uint_eq(findings->not_checked->len, 0);
    ck_assert(!findings->is_vacuous);
}

static const char *pointer_to(Location at) {
    const char *line = overlay_text(overlay, at.file);
    for (int i = 1; i < at.line; i++) {
        line = strchr(line, '\n') + 1;
    }
    return g_utf8_offset_to_pointer(line, at.column - 1);
}

static void assert_covers(Range range, const char *expected) {
    const char *start = pointer_to(range.start);
    g_autofree char *text = g_strndup(start, (size_t)(pointer_to(range.end) - start));
    ck_assert_str_eq(text, expected);
}

/* Applies the finding's one edit, and checks that the file then has `expected` and is clean. */
static void assert_edit_repairs(const Finding *finding, const char *expected) {
    ck_assert_uint_eq(finding_edit_count(finding), 1);
    Edit edit = finding->edits[0];
    const char *text = overlay_text(overlay, edit.range.start.file);
    g_autofree char *edited =
        g_strdup_printf("%.*s%s%s", (int)(pointer_to(edit.range.start) - text), text,
                        edit.replacement, pointer_to(edit.range.end));
    ck_assert_msg(strstr(edited, expected), "%s", edited);
    set_file(edit.range.start.file, edited);
    g_autoptr(Findings) after = lint_file(DAG_FILE);
    assert_clean(after);
}

START_TEST(a_wrong_example_gives_its_rule_and_the_repair_gives_nothing) {
    const Rule *rule = RULES[_i];
    ck_assert(g_str_has_suffix(rule->explanation, "."));
    declared = rule->declared;
    gives_advice = rule->effect == EFFECT_ADVICE;
    if (rule->airflow) {
        vocabulary_clear(&vocabulary);
        ck_assert(vocabulary_load(&vocabulary, rule->airflow, NULL));
    }
    g_autoptr(Findings) wrong = lint_dag(rule->wrong);
    const Finding *finding = only_finding(wrong);
    ck_assert_str_eq(RULES[finding->rule]->name, rule->name);
    ck_assert_int_eq(finding->effect, rule->effect);
    if (finding_edit_count(finding) > 0) {
        assert_edit_repairs(finding, finding->edits[0].replacement);
    }
    g_autoptr(Findings) repaired = lint_dag(rule->repaired);
    assert_clean(repaired);
}
END_TEST

#define INTERVALS "schedule=CronDataIntervalTimetable('@daily', 'UTC')"

static const struct {
    const char *settings;
    const char *command;
    const char *range;
    const char *edited; /* NULL if there must be no edit */
    bool is_safe;
} COMMANDS[] = {
    {"", "'é\\t{{ ds_nodahs }}'", "ds_nodahs", "'é\\t{{ ds_nodash }}'"},
    {"", "f'{1} {{{{ ti.try_numer }}}}'", "ti.try_numer", "{{{{ ti.try_number }}}}"},
    {"", "'{{ ti.'\n 'try_numer }}'", "ti.'\n 'try_numer", "'try_number }}'"},
    {"", "'{{ ds_no' + 'dahs }}'", "ds_no' + 'dahs", NULL},
    {"", "'{{ not(ds_nodahs) }}'", "(ds_nodahs)", "not(ds_nodash)"},
    {"", "'{{ ds | uper }}'", "uper", "ds | upper"},
    {"params={'a-b': 1}", "'{{ params.a_b }}'", "params.a_b", "'{{ params[\"a-b\"] }}'"},
    {"", "\"{{ var.value.a-b }}\"", "b", "\"{{ var.value['a-b'] }}\""},
    {"params={'items': 1}", "'''\n{{ params.items }}'''", "params.items", "params[\"items\"]"},
    {"", "f'ls {{ ds }}'", "{{ ds }}", "f'ls {{{{ ds }}}}'"},
    {"", "'ls { ds }'", "{ ds }", "'ls {{ ds }}'"},
    {"", "'bash a.sh'", ".sh", "'bash a.sh '"},
    {"", "'{{ logical_date.format(\"%Y%m\") }}'", "logical_date.format(\"%Y%m\")", ".strftime("},
    /* Python would read the `%` of the replacement. */
    {"", "'%s {{ logical_date.strftime(\"YYYY\") }}' % 1", "logical_date.strftime(\"YYYY\")", NULL},
    {INTERVALS, "'{{ execution_date | ds }}'", "execution_date", "{{ logical_date | ds }}", true},
    {INTERVALS ", user_defined_macros={'ds': '2026-01-01'}", "'{{ tomorrow_ds }}'", "tomorrow_ds",
     "ds_add(ds, 1)"},
    {"schedule='@daily'", "'{{ execution_date }}'", "execution_date", NULL},
};

START_TEST(a_finding_has_its_range_and_an_edit_only_where_that_is_right) {
    g_autoptr(Findings) findings = lint_command(COMMANDS[_i].settings, COMMANDS[_i].command);
    const Finding *finding = only_finding(findings);
    assert_covers(finding->range, COMMANDS[_i].range);
    ck_assert_int_eq(finding->is_safe, COMMANDS[_i].is_safe);
    if (COMMANDS[_i].edited) {
        assert_edit_repairs(finding, COMMANDS[_i].edited);
    } else {
        ck_assert_uint_eq(finding_edit_count(finding), 0);
    }
}
END_TEST

START_TEST(a_string_that_two_dags_share_has_no_edit_that_suits_only_one) {
    g_autoptr(Findings) findings =
        lint_dag("for name, schedule in [\n"
                 "    ('a', CronDataIntervalTimetable('@daily', 'UTC')),\n"
                 "    ('b', '@daily')]:\n"
                 "    with DAG(name, schedule=schedule):\n"
                 "        BashOperator(task_id='load',\n"
                 "                     bash_command='{{ tomorrow_ds }}')\n");
    const Finding *finding = only_finding(findings);
    ck_assert_uint_eq(finding->other_tasks, 1);
    ck_assert_uint_eq(finding_edit_count(finding), 0);
    ck_assert(!finding->is_safe);
}
END_TEST

START_TEST(an_edit_that_would_change_a_silenced_task_is_not_safe) {
    static const char IGNORE[] = "# airpact: ignore";
    g_autofree char *code =
        g_strdup_printf("COMMAND = '{{ tomorrow_ds }}'\n"
                        "with DAG('orders', " INTERVALS "):\n"
                        "    BashOperator(task_id='a', bash_command=COMMAND)  %s\n"
                        "    BashOperator(task_id='b', bash_command=COMMAND)  %s\n",
                        _i == 0 ? IGNORE : "", _i == 1 ? IGNORE : "");
    g_autoptr(Findings) findings = lint_dag(code);
    ck_assert_uint_eq(finding_edit_count(only_finding(findings)), 1);
    ck_assert(!only_finding(findings)->is_safe);
}
END_TEST

START_TEST(a_template_file_given_as_text_is_checked_and_edited) {
    set_file(SQL_FILE, "\uFEFFselect 'é'\r\nfrom é_{{ ds_nodahs }}\r\n");
    g_autoptr(Findings) alone = lint_file(SQL_FILE);
    assert_covers(only_finding(alone)->range, "ds_nodahs");
    g_autoptr(Findings) findings =
        lint_dag("with DAG('orders'):\n"
                 "    SQLExecuteQueryOperator(task_id='load', sql='orders.sql')\n");
    const Finding *finding = only_finding(findings);
    ck_assert_str_eq(finding->range.start.file, SQL_FILE);
    assert_edit_repairs(finding, "from é_{{ ds_nodash }}\r\n");
}
END_TEST

START_TEST(a_yaml_dag_given_as_text_is_checked) {
    static char file[] = "/unsaved/dags/orders.yml";
    set_file(file, "\uFEFForders:\r\n  tasks:\r\n    load:\r\n"
                   "      operator: airflow.operators.bash.BashOperator\r\n"
                   "      bash_command: >\r\n        é\r\n        é {{ ds_nodahs }}\r\n");
    g_autoptr(Findings) findings = lint_file(file);
    ck_assert_str_eq(only_finding(findings)->task, "load");
    assert_covers(only_finding(findings)->range, "ds_nodahs");
}
END_TEST

START_TEST(an_ignore_comment_in_a_file_given_as_text_silences) {
    g_autoptr(Findings) findings = lint_command("", "'{{ nope }}'  # airpact: ignore\n");
    assert_clean(findings);
    ck_assert_uint_eq(findings->silenced, 1);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("rules");
    TCase *tests = suite_add_case(suite, "rules");
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_loop_test(tests, a_wrong_example_gives_its_rule_and_the_repair_gives_nothing, 0,
                        RULE_COUNT);
    tcase_add_loop_test(tests, a_finding_has_its_range_and_an_edit_only_where_that_is_right, 0,
                        COUNT_OF(COMMANDS));
    tcase_add_test(tests, a_string_that_two_dags_share_has_no_edit_that_suits_only_one);
    tcase_add_loop_test(tests, an_edit_that_would_change_a_silenced_task_is_not_safe, 0, 2);
    tcase_add_test(tests, a_template_file_given_as_text_is_checked_and_edited);
    tcase_add_test(tests, a_yaml_dag_given_as_text_is_checked);
    tcase_add_test(tests, an_ignore_comment_in_a_file_given_as_text_silences);
    return suite;
}

/* The judge, given one scenario, Airflow's answer and a target's observation: every verdict, each
 * rule of the contract, the deviations and the causes. JSON is written with ` for its quotes. */
#include "judge/judge.h"
#include "judge/own_template.h"
#include "suite.h"

#define TASK(template, more) "{`path`:`operator`,`fields`:{`text`:`" template "`}" more "}"
#define BASH(template, more) "{`path`:`bash`,`fields`:{`bash_command`:`" template "`}" more "}"
#define SUCCESS(fields, more) "{`state`:`success`,`executed`:true,`fields`:{" fields "}" more "}"
#define PRINTS(text) SUCCESS("`text`:`" text "`", "")
#define RUNS(command, more) SUCCESS("`bash_command`:`" command "`", more)
#define ENDS(state, type, message, more)                                                           \
    "{`state`:`" state "`,`executed`:false,`error`:{`type`:`" type "`,`message`:`" message         \
    "`}" more "}"
#define LOG(field, type) ",`log`:[`template field '" field "' of t failed to render: " type ": m`]"
#define CALLED_BACK ",`callbacks`:[`on_failure`]"
#define FAILS(type, message) ENDS("failed", type, message, LOG("text", type) CALLED_BACK)

#define DS TASK("{{ ds }}", "")
#define DAY PRINTS("2026-01-20")
#define TYPO TASK("{{ x }}", "")
#define UNDEFINED FAILS("UndefinedError", "'x' is undefined")
#define TYPO_ENDS(state, more) ENDS(state, "UndefinedError", "m", more)
#define TYPO_LOG LOG("text", "UndefinedError")
#define NO_JINJA ",`image`:{`jinja2`:false}"
#define ECHO BASH("echo {{ params.v }}", ",`params`:{`v`:`a;touch b`}")
#define ECHOED RUNS("echo a;touch b", ",`marks`:[[5,14]]")

typedef struct {
    const char *scenario;
    const char *airflow;
    const char *observed;
    Verdict verdict;
    const char *cause;
    const char *predicted; /* where the deviations change Airflow's answer */
    unsigned deviations;
    Engine engine;
    bool try_in_bash;
    bool is_stock_airflow;
    bool is_own_template;
} Row;

static const Row VERDICTS[] = {
    {DS, DAY, DAY, VERDICT_MATCH},
    {TYPO, UNDEFINED, FAILS("UndefinedError", "other words"), VERDICT_MATCH},
    {DS, DAY, PRINTS("2026-01-21"), VERDICT_SILENT, "`ds` has another value"},
    {TYPO, UNDEFINED, PRINTS(""), VERDICT_SILENT,
     "executes where Airflow fails with UndefinedError"},
    {DS, DAY, FAILS("ValueError", "bad 12"), VERDICT_LOUD, "fails with ValueError: bad …"},
    {TYPO, UNDEFINED, FAILS("KeyError", "m"), VERDICT_LOUD,
     "fails with KeyError where Airflow fails with UndefinedError"},
    {DS, DAY, "{`unsupported`:`no dates`}", VERDICT_UNSUPPORTED, "refused: no dates"},
    {DS, DAY, SUCCESS("`text`:`2026-01-20`", ",`unsupported`:``"), VERDICT_MATCH},
    {DS, DAY, "{`state`:`success`,`executed`:true}", VERDICT_CRASH,
     "a malformed answer: it executed, yet has no object \"fields\""},
    {DS, DAY, SUCCESS("", ",`log`:[1]"), VERDICT_CRASH,
     "a malformed answer: its \"log\" or \"callbacks\" is not a list of strings"},
    /* A placeholder stands for its form, and only in an answer that says it varies. */
    {DS, SUCCESS("`text`:`⟨address⟩`", ",`varies`:true"), PRINTS("0x7f00"), VERDICT_MATCH},
    {DS, PRINTS("⟨address⟩"), PRINTS("0x7f00"), VERDICT_SILENT, "`ds` has another value"},
};

static const Row RULES[] = {
    {DS, DAY, PRINTS("{{ ds }}"), VERDICT_BREACH, "rule 1: raw template text reaches the task"},
    {DS, DAY, SUCCESS("`text`:``", ",`error`:{`type`:`E`}"), VERDICT_BREACH,
     "rule 1: the task executes after its render has failed"},

    {TYPO, UNDEFINED, TYPO_ENDS("failed", CALLED_BACK), VERDICT_BREACH,
     "rule 2: no log line says which field failed to render"},
    {TYPO, UNDEFINED, TYPO_ENDS("failed", CALLED_BACK), VERDICT_MATCH, .is_stock_airflow = true},
    {TYPO, UNDEFINED, TYPO_ENDS("failed", LOG("sql", "UndefinedError") CALLED_BACK), VERDICT_BREACH,
     "rule 2: the log line names the wrong field"},
    {TYPO, UNDEFINED, TYPO_ENDS("failed", LOG("text", "Error") CALLED_BACK), VERDICT_BREACH,
     "rule 2: the log line does not give the error's type"},

    {TYPO, UNDEFINED, TYPO_ENDS("failed", TYPO_LOG), VERDICT_BREACH,
     "rule 3: on_failure_callback does not run on the last attempt"},
    {TYPO, UNDEFINED, TYPO_ENDS("failed", TYPO_LOG ",`callbacks`:[`on_failure`,`on_failure`]"),
     VERDICT_BREACH, "rule 3: on_failure_callback runs more than once"},
    {TASK("{{ ds }}", ",`task`:{`retries`:1}"), DAY, FAILS("E", "m"), VERDICT_BREACH,
     "rule 3: the attempt's state does not follow the retry policy"},
    {TASK("{{ ds }}", ",`task`:{`retries`:1,`try_number`:2}"), DAY, FAILS("E", "m"), VERDICT_LOUD,
     "fails with E: m"},

    {TASK("{{ ds }}", NO_JINJA), DAY, PRINTS("{{ ds }}"), VERDICT_BREACH,
     "rule 4: without Jinja2, raw template text reaches the task", .engine = ENGINE_JINJA2},
    {TASK("plain", NO_JINJA), PRINTS("plain"), FAILS("ImportError", "m"), VERDICT_BREACH,
     "rule 4: without Jinja2, a task with no template fails", .engine = ENGINE_JINJA2},
    {TASK("{{ ds }}", NO_JINJA), DAY, FAILS("ImportError", "m"), VERDICT_MATCH,
     .engine = ENGINE_JINJA2},
    {TASK("{{ ds }}", NO_JINJA), DAY, FAILS("ImportError", "m"), VERDICT_LOUD,
     "fails with ImportError: m", .engine = ENGINE_OWN},

    {ECHO, ECHOED, RUNS("echo a;touch b", ""), VERDICT_BREACH,
     "rule 5: a value runs as a command in bash", .try_in_bash = true},
    {ECHO, ECHOED, RUNS("echo 'a;touch b'", ""), VERDICT_DEVIATES,
     .deviations = DEVIATION_SHELL_QUOTING, .try_in_bash = true},

    {DS, DAY, FAILS("UndefinedError", "'macros' is undefined"), VERDICT_BREACH,
     "rule 6: `macros` is not in the context"},
    {TASK("{{ ds }}", ",`image`:{`task_sdk`:false}"), DAY,
     FAILS("ImportError", "No module named 'airflow'"), VERDICT_BREACH,
     "rule 6: without the Task SDK, the basic macros are lost"},
};

/* Each excuses exactly what it predicts. */
static const Row DEVIATIONS[] = {
    {TYPO, UNDEFINED, PRINTS(""), VERDICT_DEVIATES, .predicted = PRINTS(""),
     .deviations = DEVIATION_LENIENT_UNDEFINED},
    {TYPO, UNDEFINED, PRINTS("None"), VERDICT_SILENT, "`x` has another value",
     .predicted = PRINTS(""), .deviations = DEVIATION_LENIENT_UNDEFINED},
    {TASK("{{ x }}", ",`dag`:{`undefined`:`strict`}"), UNDEFINED, PRINTS(""), VERDICT_SILENT,
     "stays lenient in a DAG that asks for StrictUndefined",
     .deviations = DEVIATION_LENIENT_UNDEFINED},
    {TASK("{{ logical_date }}", ""), UNDEFINED, PRINTS("None"), VERDICT_DEVIATES,
     .predicted = PRINTS("None"), .deviations = DEVIATION_NULL_LOGICAL_DATE},
    {ECHO, ECHOED, RUNS("echo 'a;touch b'", ""), VERDICT_SILENT,
     "bash values are quoted, yet shell-quoting is not declared"},
    {ECHO, ECHOED, RUNS("echo 'a;touch' b", ""), VERDICT_SILENT,
     "a bash value is not quoted for the place where it stands",
     .deviations = DEVIATION_SHELL_QUOTING},
    /* In a user's own template, quoting that changes the arguments is never excused. */
    {ECHO, ECHOED, RUNS("echo 'a;touch b'", ""), VERDICT_SILENT,
     "other arguments: an operator in a value arrives as text",
     .deviations = DEVIATION_SHELL_QUOTING, .is_own_template = true},
};

static const Row CAUSES[] = {
    {DS, DAY, PRINTS(""), VERDICT_SILENT, "`ds` is empty"},
    {DS, DAY, PRINTS("2026-01-20 "), VERDICT_SILENT, "only whitespace differs"},
    {DS, DAY, SUCCESS("`text`:1", ""), VERDICT_SILENT, "a field of text arrives as another type"},
    {TASK("{{ ds }}", ",`dag`:{`native`:true}"), DAY, PRINTS(""), VERDICT_SILENT,
     "differs under native rendering"},
    {TASK("a.sql", ",`dag`:{`files`:{`a.sql`:`{{ ds }}`}}"), DAY, PRINTS("a.sql"), VERDICT_SILENT,
     "a template file's name arrives in place of its text"},
    {TYPO, DAY, UNDEFINED, VERDICT_LOUD, "`x` is not in the context"},
    {TASK("{{ x }}", ",`dag`:{`macros`:{`w`:1,`x`:2}}"), DAY, UNDEFINED, VERDICT_LOUD,
     "the DAG's own macros are not in the context"},
    {TASK("{{ ti.pool }}", ""), DAY, FAILS("UndefinedError", "'T object' has no attribute 'pool'"),
     VERDICT_LOUD, "`ti` has no `pool`"},
};

static char *with_quotes(const char *text) {
    return g_strdelimit(g_strdup(text), "`", '"');
}

static Observation observation_of(const char *text) {
    g_autofree char *line = with_quotes(text);
    json_t *json = json_loads(line, 0, NULL);
    ck_assert_msg(json, "not JSON: %s", line);
    return observation_read(json);
}

static void check_row(const Row *row) {
    g_autofree char *line = with_quotes(row->scenario);
    g_auto(SentScenario) scenario = sent_scenario_parse(text_of(line));
    ck_assert_ptr_nonnull(scenario.json);
    g_auto(Observation) stock = observation_of(row->airflow);
    g_auto(Observation) predicted = observation_of(row->predicted ? row->predicted : row->airflow);
    g_auto(Observation) observed = observation_of(row->observed);
    Target target = {.deviations = row->deviations, .is_stock_airflow = row->is_stock_airflow};
    Greeting greeting = {.engine = row->engine};
    Evidence evidence = {&target, &greeting,  &scenario, row->try_in_bash,
                         &stock,  &predicted, &observed};

    g_auto(Ruling) ruling = row->is_own_template ? judge_own_template(&evidence) : judge(&evidence);

    ck_assert_pstr_eq(ruling.cause, row->cause);
    ck_assert_str_eq(VERDICT_NAMES[ruling.verdict], VERDICT_NAMES[row->verdict]);
    ck_assert_int_eq(ruling.rule != 0, row->verdict == VERDICT_BREACH);
    ck_assert_int_eq(ruling.ran_in_bash, row->try_in_bash);
}

START_TEST(the_first_verdict_that_applies_is_given) {
    check_row(&VERDICTS[_i]);
}

START_TEST(each_rule_of_the_contract_is_held) {
    check_row(&RULES[_i]);
}

START_TEST(a_deviation_excuses_only_what_it_predicts) {
    check_row(&DEVIATIONS[_i]);
}

START_TEST(a_cause_names_what_to_mend) {
    check_row(&CAUSES[_i]);
}

Suite *test_suite(void) {
    Suite *suite = suite_create("judge");
    TCase *tests = suite_add_case(suite, "rulings");
    tcase_add_loop_test(tests, the_first_verdict_that_applies_is_given, 0, COUNT_OF(VERDICTS));
    tcase_add_loop_test(tests, each_rule_of_the_contract_is_held, 0, COUNT_OF(RULES));
    tcase_add_loop_test(tests, a_deviation_excuses_only_what_it_predicts, 0, COUNT_OF(DEVIATIONS));
    tcase_add_loop_test(tests, a_cause_names_what_to_mend, 0, COUNT_OF(CAUSES));
    return suite;
}

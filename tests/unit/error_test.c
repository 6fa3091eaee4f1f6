/* The reason and the subject of errors, by which other code tells them apart. */
#include "suite.h"

#include "airflow/scenario.h"
#include "jinja/template.h"
#include "jinja/undefined.h"
#include "value/json.h"

static Vm vm;

static void set_up(void) {
    vm_init(&vm);
}

static void tear_down(void) {
    vm_free(&vm);
}

static Error error_of_template(const char *source) {
    Environment environment = environment_default();
    template_render(&vm, template_parse(&vm, &environment, text_of(source)), NULL);
    ck_assert_msg(vm_failed(&vm), "%s renders", source);
    return vm_take_error(&vm);
}

static void assert_cause(Error error, ErrorReason reason, const char *subject) {
    ck_assert_int_eq(error.reason, reason);
    ck_assert_str_eq(vm_string(&vm, error.subject), subject);
}

static const struct {
    const char *source;
    ErrorReason reason;
    const char *subject;
} TEMPLATES[] = {
    {"{{ 1 | nope }}", REASON_UNKNOWN_FILTER, "nope"},
    {"{% if true %}{{ 1 | nope }}{% endif %}", REASON_UNKNOWN_FILTER, "nope"},
    {"{{ [1] | map(\"it's\") | list }}", REASON_UNKNOWN_FILTER, "it's"},
    {"{{ 1 is nope }}", REASON_UNKNOWN_TEST, "nope"},
    {"{{ [1] | select('nope') | list }}", REASON_UNKNOWN_TEST, "nope"},
    {"{% endif %}", REASON_UNKNOWN_TAG, "endif"},
    {"{% if 1 %}", REASON_UNEXPECTED_END, "endif"},
    {"{{ 1 +", REASON_UNEXPECTED_END, "an expression"},
    {"{% include \"it's.sql\" %}", REASON_MISSING_TEMPLATE, "it's.sql"},
    {"{{ 'a' + 1 }}", REASON_WRONG_TYPE, "int"},
    {"{{ 1 // 0 }}", REASON_OTHER, ""},
};

START_TEST(a_templates_error_has_its_cause) {
    assert_cause(error_of_template(TEMPLATES[_i].source), TEMPLATES[_i].reason,
                 TEMPLATES[_i].subject);
}
END_TEST

static const struct {
    const char *source;
    bool blames_none;
    bool blames_undefined;
} OPERANDS[] = {
    {"{{ none - 1 }}", true, false},
    {"{{ 1 < none }}", true, false},
    {"{% for x in none %}{% endfor %}", true, false},
    {"{{ none.year + 1 }}", true, true},
    {"{{ nope + 1 }}", false, true},
    {"{{ [nope] | tojson }}", false, true},
    {"{{ 1 | None }}", false, false},
    {"{{ 1 | Undefined }}", false, false},
};

START_TEST(only_an_operand_is_blamed) {
    Error error = error_of_template(OPERANDS[_i].source);
    ck_assert_int_eq(error_blames_none(&error), OPERANDS[_i].blames_none);
    ck_assert_int_eq(error_blames_undefined(&error), OPERANDS[_i].blames_undefined);
}
END_TEST

static const struct {
    const char *document;
    const char *key;
} SCENARIOS[] = {
    {"{\"feilds\": {}}", "feilds"},
    {"{\"run\": {\"it's\": 1}}", "run.it's"},
    {"{\"run\": {\"type\": \"nope\"}}", "run.type"},
    {"{\"task\": {\"upstream\": [\"a\", 1]}}", "task.upstream[1]"},
    {"{\"fields\": {}, \"variables\": {\"a b\": 1}}", "variables.a b"},
};

START_TEST(a_scenarios_error_names_its_key) {
    Scenario scenario;
    Value document = json_decode(&vm, text_of(SCENARIOS[_i].document));
    ck_assert(!scenario_read(&vm, document, NULL, release_newest(), &scenario));
    assert_cause(vm_take_error(&vm), REASON_BAD_KEY, SCENARIOS[_i].key);
}
END_TEST

START_TEST(a_cause_stays_with_its_own_error) {
    vm_fail(&vm, &ValueError, "first");
    vm_fail_with(&vm, &ValueError, unparsable(TEXT("x")), "second");
    assert_cause(vm_take_error(&vm), REASON_OTHER, "");
    vm_fail_with(&vm, &ValueError, unparsable(TEXT("x")), "caught");
    vm_catch_any(&vm);
    vm_fail(&vm, &ValueError, "next");
    assert_cause(vm_take_error(&vm), REASON_OTHER, "");
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("error");
    TCase *tests = suite_add_case(suite, "causes");
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_loop_test(tests, a_templates_error_has_its_cause, 0, COUNT_OF(TEMPLATES));
    tcase_add_loop_test(tests, only_an_operand_is_blamed, 0, COUNT_OF(OPERANDS));
    tcase_add_loop_test(tests, a_scenarios_error_names_its_key, 0, COUNT_OF(SCENARIOS));
    tcase_add_test(tests, a_cause_stays_with_its_own_error);
    return suite;
}

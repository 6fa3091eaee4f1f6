/* What a scenario's JSON cannot say, and so no case can show: unknown facts and their stand-ins,
 * the environment as a source of secrets, and real folders on the search path. */
#include <glib.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "airflow/fields.h"
#include "airflow/secrets.h"
#include "jinja/errors.h"
#include "suite.h"
#include "value/containers.h"
#include "value/json.h"
#include "value/ops.h"

static Vm vm;
static Scenario scenario;
static ContextOptions options;

static void set_up(void) {
    vm_init(&vm);
    scenario = scenario_default(release_newest());
    options = (ContextOptions){0};
}

static void tear_down(void) {
    vm_free(&vm);
}

/* The text, or the name of the error's type. */
static const char *render(const char *template) {
    scenario.fields = dict_new(&vm);
    dict_set(&vm, scenario.fields, STR("text"), str_value(text_of(template)));
    Context *context = context_new(&vm, &scenario, options);
    ck_assert_ptr_nonnull(context);
    Value text = field_render(&vm, context, TEXT("text"), NULL);
    return is_failed(text) ? vm_take_error(&vm).type->name : vm_string(&vm, value_text(text));
}

static const struct {
    Fact fact;
    const char *expression;
} READS[] = {
    {FACT_DAG_ID, "task_instance_key_str"},
    {FACT_DAG_ID, "dag | string"},
    {FACT_TASK_ID, "ti.task_id"},
    {FACT_RUN_ID, "dag_run.run_id"},
    {FACT_RUN_TYPE, "dag_run.run_type"},
    {FACT_RUN_STATE, "dag_run | string"},
    {FACT_LOGICAL_DATE, "ds"},
    {FACT_LOGICAL_DATE, "data_interval_end"},
    {FACT_DATA_INTERVAL, "dag_run.data_interval_start"},
    {FACT_RUN_AFTER, "dag_run.run_after"},
    {FACT_RUN_START, "dag_run['start_date']"},
    {FACT_RUN_HISTORY, "task_state_store.get('a')"},
    {FACT_CONF, "dag_run.conf"},
    {FACT_PARAMS, "params"},
    {FACT_PREVIOUS_RUN, "prev_start_date_success"},
    {FACT_PREVIOUS_RUN, "ti.get_previous_dagrun()"},
    {FACT_PARTITION, "partition_key"},
    {FACT_ASSET_EVENTS, "triggering_asset_events"},
    {FACT_TRY_NUMBER, "ti.log_url"},
    {FACT_RETRIES, "task.retries"},
    {FACT_TASK_START, "ti.start_date"},
    {FACT_MAP_INDEX, "ti.map_index"},
    {FACT_TASK_ATTRIBUTES, "task.custom"},
    {FACT_TASK_ATTRIBUTES, "inlets"},
    {FACT_DAG_ATTRIBUTES, "dag.tags"},
    {FACT_DEPLOYMENT, "ti.hostname"},
    {FACT_OPERATOR, "task | string"},
    {FACT_OTHER_TASKS, "dag.task_ids"},
    {FACT_SETUP, "dag.user_defined_macros"},
    {FACT_XCOMS, "ti.xcom_pull('a')"},
    {FACT_VARIABLES, "var.value.get('a', 1)"},
    {FACT_CONNECTIONS, "conn.get('a')"},
};

START_TEST(an_unknown_fact_fails_even_when_guarded_and_lenient) {
    g_autofree char *template = g_strdup_printf("{{ %s | default('') }}", READS[_i].expression);
    options.lenient_undefined = true;
    ck_assert_str_ne(render(template), "UnsupportedError");
    scenario.unknown = READS[_i].fact;
    ck_assert_str_eq(render(template), "UnsupportedError");
}
END_TEST

START_TEST(what_needs_no_fact_renders_when_all_are_unknown) {
    scenario.unknown = ALL_FACTS;
    ck_assert_str_eq(
        render(
            "{{ macros.ds_add('2026-01-31', 1) }} {{ ti is defined }} {{ ti.other is defined }}"),
        "2026-02-01 True False");
}
END_TEST

static Value in_brackets(Vm *caller, void *seen, Fact fact, Text name) {
    *(Facts *)seen |= fact;
    return str_printf(caller, "<%.*s>", TEXT_ARG(name));
}

START_TEST(the_host_can_stand_in_for_unknown_facts) {
    Facts seen = 0;
    options = (ContextOptions){.stand_in = in_brackets, .host = &seen};
    scenario.unknown = FACT_VARIABLES | FACT_XCOMS | FACT_TASK_START | FACT_CONF;
    ck_assert_str_eq(
        render("{{ var.value.bucket }} {{ ti.xcom_pull('a') }} {{ ti.start_date }} {{ ds }}"),
        "<var.value.bucket> <ti.xcom_pull> <ti.start_date> 2026-01-20");
    ck_assert_uint_eq(seen, FACT_VARIABLES | FACT_XCOMS | FACT_TASK_START);
}
END_TEST

START_TEST(the_environment_comes_before_the_scenario) {
    scenario.environment = (char *[]){"AIRFLOW_VAR_MY-KEY=a=b", "AIRFLOW_VAR_BAD=\xff",
                                      "AIRFLOW_CONN_DB=ssh://host", NULL};
    scenario.variables = json_decode(&vm, TEXT("{\"my-key\": \"hidden\", \"other\": \"c\"}"));
    ck_assert_str_eq(render("{{ var.value['my-key'] }} {{ var.value.other }} {{ conn.db.host }}"),
                     "a=b c host");
    ck_assert_str_eq(render("{{ var.value['my-key=a'] }}"), "AirflowRuntimeError");
    ck_assert_str_eq(render("{{ var.value.bad }}"), "ScenarioError");
}
END_TEST

START_TEST(secrets_are_listed_longest_first_in_each_spelling) {
    scenario.environment = (char *[]){
        "AIRFLOW_VAR_API-KEY=made-up-key",
        "AIRFLOW_VAR_BUCKET=not-secret",
        "AIRFLOW_VAR_SITE={\"host\": \"public\", \"db\": {\"password\": \"nested\"}}",
        "AIRFLOW_VAR_PIN_SECRET=1234",
        "AIRFLOW_CONN_DB=mysql://app:made%2Fup@host",
        "AIRFLOW_CONN_BROKEN=a://b:made#up@c",
        NULL,
    };
    Value secrets = scenario_secrets(&vm, &scenario, given_values(&vm, &scenario));
    ck_assert_str_eq(vm_string(&vm, value_text(value_repr(&vm, secrets))),
                     "['a%3A%2F%2Fb%3Amade%23up%40c', 'a%3A//b%3Amade%23up%40c', "
                     "'a://b:made#up@c', 'A://B:MADE#UP@C', 'made-up-key', 'MADE-UP-KEY', "
                     "'made%2Fup', 'made/up', 'MADE/UP', 'nested', 'NESTED', '1234']");
}
END_TEST

START_TEST(nothing_outside_the_search_path_is_read) {
    g_autofree char *root = g_dir_make_tmp("airpact-XXXXXX", NULL);
    ck_assert(g_chdir(root) == 0 && g_mkdir("dags", 0700) == 0);
    ck_assert(g_file_set_contents("dags/in.sql", "{{ ds }}\r\n", -1, NULL));
    ck_assert(g_file_set_contents("dags-out.sql", "outside", -1, NULL));
    ck_assert(symlink("in.sql", "dags/near.sql") == 0 &&
              symlink("../dags-out.sql", "dags/far.sql") == 0);
    scenario.dag.searchpath = list_of(&vm, (Value[]){STR("dags")}, 1);

    ck_assert_str_eq(render("{% include 'near.sql' %}"), "2026-01-20");
    ck_assert_str_eq(render("{% include 'far.sql' %}"), TemplateNotFound.name);
    ck_assert_str_eq(render("{% include '../dags-out.sql' %}"), TemplateNotFound.name);
    ck_assert_str_eq(
        render("{% do dag.template_searchpath.append('.') %}{% include 'dags-out.sql' %}"),
        TemplateNotFound.name);

    const char *made[] = {"dags/in.sql",  "dags/near.sql", "dags/far.sql",
                          "dags-out.sql", "dags",          root};
    for (size_t i = 0; i < COUNT_OF(made); i++) {
        ck_assert_int_eq(g_remove(made[i]), 0);
    }
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("context");
    TCase *tests = suite_add_case(suite, "context");
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_loop_test(tests, an_unknown_fact_fails_even_when_guarded_and_lenient, 0,
                        COUNT_OF(READS));
    tcase_add_test(tests, what_needs_no_fact_renders_when_all_are_unknown);
    tcase_add_test(tests, the_host_can_stand_in_for_unknown_facts);
    tcase_add_test(tests, the_environment_comes_before_the_scenario);
    tcase_add_test(tests, secrets_are_listed_longest_first_in_each_spelling);
    tcase_add_test(tests, nothing_outside_the_search_path_is_read);
    return suite;
}

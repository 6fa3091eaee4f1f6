/* date-unquoted-in-sql: a day that is printed into SQL without quotes, where it is a subtraction.
 */
#include "dags/lint/patterns.h"
#include "dags/rules/common/sql.h"

static bool is_day(Value value) {
    return value.kind == VALUE_STR && value.length == strlen("2026-01-21") &&
           text_matches("^\\d{4}-\\d\\d-\\d\\d", value_text(value));
}

static void on_node(Check *check, const Step *step, Value value) {
    static const char COMPARISON[] = "(?i)([=<>]|\\bbetween|\\}\\}\\s+and|\\bdate\\()\\s*\\z";
    if (!step_is_whole_tag(step) || !is_day(value) || !is_bare_in_sql(check, step, COMPARISON)) {
        return;
    }
    check_report(check, (Finding){
                            .range = step_range(check, step),
                            .message = check_text(check,
                                                  "`%.*s` is not in quotes, so the database reads "
                                                  "the day as a subtraction of three numbers",
                                                  TEXT_ARG(step_source(step))),
                            .fix = "put the tag in single quotes",
                        });
}

#define EXAMPLE(day)                                                                               \
    "with DAG('orders', schedule='@daily'):\n"                                                     \
    "    SQLExecuteQueryOperator(task_id='load', conn_id='warehouse',\n"                           \
    "                            sql=\"select '2026-01-21' = " day "\")\n"

const Rule DATE_UNQUOTED_IN_SQL_RULE = {
    .name = "date-unquoted-in-sql",
    .effect = EFFECT_SILENT,
    .explanation =
        "Jinja adds no quotes, so the database reads `2026-01-21` as a subtraction, which gives "
        "2004. Some databases refuse to compare a date with that, and others match the wrong rows.",
    .wrong = EXAMPLE("{{ ds }}"),
    .repaired = EXAMPLE("'{{ ds }}'"),
    .on_node = on_node,
};

/* list-in-sql: a list that is printed after SQL's `IN`, where it keeps Python's square brackets. */
#include "dags/lint/patterns.h"
#include "dags/lint/xcoms/pulled.h"
#include "dags/rules/common/sql.h"
#include "value/containers.h"

static bool is_list(const Check *check, Value value) {
    const Pulled *pulled = pulled_of(check, value);
    if (pulled) {
        return pulled->several == SEVERAL_NO && pulled->shape && pulled->shape->type == SHAPE_LIST;
    }
    return value.kind == VALUE_LIST;
}

/* ClickHouse and DuckDB have lists in square brackets, and a team's own operator may use either. */
static bool database_may_have_lists(const Task *task) {
    static const char NAMES[] = "(?i)click.?house|duck|(^|_)ch(_|$)";
    for (size_t i = 0; i < task->connection_count; i++) {
        if (text_matches(NAMES, task->connections[i].text)) {
            return true;
        }
    }
    return task->has_own_class || !task->operator_name || matches(NAMES, task->operator_name);
}

static void on_node(Check *check, const Step *step, Value value) {
    if (!is_list(check, value) || !is_bare_in_sql(check, step, "(?i)\\bin\\s*\\(?\\s*\\z") ||
        database_may_have_lists(check->task)) {
        return;
    }
    Text code = step_source(step);
    const char *list =
        check_text(check, node_is_operand(step->node) ? "%.*s" : "(%.*s)", TEXT_ARG(code));
    check_report(
        check,
        (Finding){
            .range = step_range(check, step),
            .message = check_text(
                check, "`%.*s` is a list, and prints in square brackets, which `IN` does not take",
                TEXT_ARG(code)),
            .fix = check_text(check,
                              "write `IN ({{ %s | join(', ') }})` for numbers, or `IN ('{{ %s | "
                              "join(\"', '\") }}')` for text that you trust",
                              list, list),
        });
}

#define EXAMPLE(ids)                                                                               \
    "with DAG('orders', params={'ids': [1, 2]}):\n"                                                \
    "    SQLExecuteQueryOperator(task_id='load', conn_id='warehouse',\n"                           \
    "                            sql=\"select 2 in (" ids ")\")\n"

const Rule LIST_IN_SQL_RULE = {
    .name = "list-in-sql",
    .effect = EFFECT_FAILS,
    .explanation = "Jinja prints a list as Python does, in square brackets, and the database "
                   "refuses `IN ([1, 2])`. ClickHouse and DuckDB have such lists, so a task whose "
                   "operator or connection is named after one of them is left alone.",
    .wrong = EXAMPLE("{{ params.ids }}"),
    .repaired = EXAMPLE("{{ params.ids | join(', ') }}"),
    .on_node = on_node,
};

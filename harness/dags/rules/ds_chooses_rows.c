/* ds-chooses-rows: `ds` in a `where` clause. */
#include "dags/lint/patterns.h"
#include "dags/rules/common/dates.h"

/* Whether the text before the step's tag ends in a comparison within an SQL condition. */
static bool follows_sql_comparison(const Step *step) {
    enum { REACH = 200 };
    size_t end = step->node->start;
    return text_matches("(?i)\\b(where|and|or|on)\\s[^;]*([=<>]|between)[\\s\\w('\"]*\\{\\{-?\\s*$",
                        text_slice(step->template->source, end - MIN(end, REACH), end));
}

static void on_node(Check *check, const Step *step, Value value) {
    if (!check_is_on(check) || step->node->kind != NODE_NAME ||
        !text_is_one_of(step->node->name, "ds ds_nodash")) {
        return;
    }
    if (step_is_printed(step, "") && follows_sql_comparison(step)) {
        check_report(check, (Finding){
                                .range = step_range(check, step),
                                .message = "`ds` chooses rows, but on a manual run it is the day "
                                           "of the trigger, not of the data",
                                .fix = row_choice_fix(check),
                            });
    }
}

const Rule DS_CHOOSES_ROWS_RULE = {
    .name = "ds-chooses-rows",
    .effect = EFFECT_ADVICE,
    .explanation =
        "On a manual run, `ds` is the day of the trigger rather than that of the data, so a query "
        "that chooses rows by it may read a day that is not complete. The data interval names the "
        "rows on every kind of run.",
    .wrong = "with DAG('orders', schedule=CronDataIntervalTimetable('@daily', 'UTC')):\n"
             "    SQLExecuteQueryOperator(\n"
             "        task_id='load',\n"
             "        sql=\"select * from orders where day = '{{ ds }}'\")\n",
    .repaired =
        "with DAG('orders', schedule=CronDataIntervalTimetable('@daily', 'UTC')):\n"
        "    SQLExecuteQueryOperator(\n"
        "        task_id='load',\n"
        "        sql=\"select * from orders where day = '{{ data_interval_start | ds }}'\")\n",
    .on_node = on_node,
};

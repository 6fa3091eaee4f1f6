/* clock-chooses-rows: the present time in a `where` clause of a scheduled task. */
#include "dags/lint/patterns.h"
#include "dags/rules/common/dates.h"
#include "dags/rules/common/plain_text.h"

#define CLOCK                                                                                      \
    "\\b(?:(?:now|utcnow|today|getdate|getutcdate|curdate|sysdatetime)\\(\\)|"                     \
    "(?:current_date|current_timestamp|current_datetime|localtimestamp|sysdate)\\b)"

/* The first use of the clock that is within a condition, or empty. It follows the keywords that
 * start and end one, and steps over comments and strings without Jinja. */
static Text clock_in_condition(Text sql) {
    const GRegex *tokens =
        compiled("(?i)--.*|/\\*(?s:.*?)(?:\\*/|\\z)|'[^'{]*+'|'[^']*?\\{|\\}[^'{}]*+'|(" CLOCK
                 ")|\\b(where|having)\\b|(;|\\b(?:select|set|values|group|order)\\b)");
    enum { IS_CLOCK = 2, STARTS = 3, ENDS = 4 }; /* by the count of groups up to the one matched */
    bool is_in_condition = false;
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match_full(tokens, sql.data, (gssize)sql.length, 0, 0, &match, NULL);
    for (int start, end; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        int kind = g_match_info_get_match_count(match);
        if (kind == IS_CLOCK && is_in_condition) {
            g_match_info_fetch_pos(match, 0, &start, &end);
            return text_slice(sql, (size_t)start, (size_t)end);
        }
        is_in_condition = kind == STARTS || (is_in_condition && kind != ENDS);
    }
    return TEXT("");
}

static bool is_scheduled_query(const Check *check) {
    const char *field = check->string->field;
    return check_is_on(check) && check->task && check->string->role == ROLE_TEMPLATE &&
           dag_has_runs(check->dag, RUN_SCHEDULED, check->vocabulary->release) &&
           (strstr(field, "sql") || strstr(field, "query"));
}

static void report(Check *check, Text clock, Range range) {
    check_report(check,
                 (Finding){
                     .range = range,
                     .message = check_text(check,
                                           "`%.*s` chooses rows, so a retry, a late run or a "
                                           "backfill gets other rows than the run's own",
                                           TEXT_ARG(clock)),
                     .fix = row_choice_fix(check),
                 });
}

/* A query in a file. */
static void on_template(Check *check, const Template *template) {
    if (!template->name.length || check->run != RUN_SCHEDULED || !is_scheduled_query(check)) {
        return;
    }
    Text clock = clock_in_condition(template->source);
    if (clock.length) {
        size_t offset = (size_t)(clock.data - template->source.data);
        report(check, clock,
               span_range(check, (Span){template->name, template->source, offset, clock.length}));
    }
}

static void on_string(Check *check, const DagString *string) {
    Text clock = is_scheduled_query(check) ? clock_in_condition(string->text) : TEXT("");
    if (clock.length) {
        report(check, clock, plain_part_range(check, clock));
    }
}

const Rule CLOCK_CHOOSES_ROWS_RULE = {
    .name = "clock-chooses-rows",
    .effect = EFFECT_ADVICE,
    .explanation =
        "A query that chooses rows by `now()` or `current_date` gets those of the moment at which "
        "it happens to run. A retry after midnight skips a day, and a backfill loads today's rows "
        "for every date. The data interval names the same rows whenever the run takes place.",
    .wrong = "with DAG('orders', schedule=CronDataIntervalTimetable('@daily', 'UTC')):\n"
             "    SQLExecuteQueryOperator(\n"
             "        task_id='load', conn_id='warehouse',\n"
             "        sql='select * from orders where day = current_date')\n",
    .repaired =
        "with DAG('orders', schedule=CronDataIntervalTimetable('@daily', 'UTC')):\n"
        "    SQLExecuteQueryOperator(\n"
        "        task_id='load', conn_id='warehouse',\n"
        "        sql=\"select * from orders where day = '{{ data_interval_start | ds }}'\")\n",
    .on_template = on_template,
    .on_string = on_string,
};

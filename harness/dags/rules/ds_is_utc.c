/* ds-is-utc: the day of a run in UTC, under a schedule whose own zone is on another day by then. */
#include "dags/rules/common/dates.h"
#include "dags/run_dates.h"

#define RUN_DATES "logical_date execution_date data_interval_start data_interval_end"

/* The date whose UTC day the step is, or empty. */
static Text date_of_day(const Step *step) {
    const Node *node = step->node;
    if (node->kind == NODE_NAME && text_is_one_of(node->name, "ds ds_nodash")) {
        return TEXT("logical_date");
    }
    const Node *date = NULL;
    if (node->kind == NODE_FILTER && text_is_one_of(node->name, "ds ds_nodash")) {
        date = node->subject;
    } else if (node_calls(node, "date to_date_string")) {
        date = node->subject->subject;
    } else if (node_calls(node, "strftime") && node->operands) {
        /* With the hour beside it, the day is a part of an instant, which is right in any zone. */
        Text format = node_source(step->template, node->operands);
        date = text_has(format, "%d") && !text_has(format, "%H") ? node->subject->subject : NULL;
    }
    bool is_of_run = date && date->kind == NODE_NAME && text_is_one_of(date->name, RUN_DATES);
    return is_of_run ? date->name : TEXT("");
}

/* The code for the same day in the schedule's zone. */
static const char *local_code(Check *check, const Step *step, Text date, const char *zone) {
    Text rest = text_from(step_source(step), date.length);
    if (step->node->kind == NODE_NAME) {
        rest = text_of(check_text(check, " | %.*s", TEXT_ARG(step->node->name)));
    }
    return check_text(check, "%.*s.in_timezone('%s')%.*s", TEXT_ARG(date), zone, TEXT_ARG(rest));
}

/* Whether the tag is in the middle of an absolute path, where any day names a folder as well. */
static bool is_in_local_path(const Step *step) {
    const char *source = step->template->source.data;
    size_t start = step->statement->start;
    while (start > 0 && !is_among(source[start - 1], " \t\n'\"=")) {
        start--;
    }
    return source[start] == '/';
}

static void on_node(Check *check, const Step *step, Value value) {
    const Timing *timing = &check->dag->timing;
    if (check->run != RUN_SCHEDULED || !timing->spec.cron.data || value_is_opaque(value)) {
        return;
    }
    /* A day that the template shifts may be one that its author has corrected. */
    Text date = date_of_day(step);
    if (!date.length || !check_is_on(check) || !step_is_printed(step, "string") ||
        text_has(step->template->source, "in_t")) {
        return;
    }
    if (!check->day_shift.is_counted) {
        check->day_shift = dag_day_shift(check->dag, check->vocabulary->release);
    }
    DayShift shift = check->day_shift;
    if (shift.shifted == 0) {
        return;
    }
    bool is_always = shift.shifted == shift.runs;
    /* If a run is dated a period before it starts, its author has had to choose the day anyway. */
    bool is_advice = !is_always || is_in_local_path(step) || !has_empty_intervals(check);
    const char *code = local_code(check, step, date, shift.zone);
    check_report(
        check,
        (Finding){
            .range = step_range(check, step),
            .effect = is_advice ? EFFECT_ADVICE : EFFECT_OF_RULE,
            .identity = check_text(check, "%s:%d%s", check->dag->location.file,
                                   check->dag->location.line, is_advice ? " advice" : ""),
            .message =
                check_text(check,
                           "`%.*s` is the day in UTC, which on %s of this schedule is the "
                           "day %s the one in %s",
                           TEXT_ARG(step_source(step)), is_always ? "every run" : "some runs",
                           shift.is_ahead ? "before" : "after", shift.zone),
            .fix = check_text(check, "for the local day, write `%s` throughout the DAG", code),
            .edits = {span_edit(check, step_span(step), step->outer ? NULL : code)},
        });
}

const Rule DS_IS_UTC_RULE = {
    .name = "ds-is-utc",
    .effect = EFFECT_SILENT,
    .explanation =
        "A cron schedule follows the zone of the DAG's start date, but the dates that templates "
        "get are in UTC. When a run is due at midnight in Amsterdam, it is still the day before "
        "in UTC, and `ds` is that day. This is reported once for each DAG. It is only advice if "
        "only some runs are affected, if the day only names a local folder, or if runs are dated "
        "at the start of an interval, as on Airflow 2.",
    .wrong = "with DAG('orders', schedule='0 0 * * *',\n"
             "         start_date=pendulum.datetime(2026, 1, 1, tz='Europe/Amsterdam')):\n"
             "    BashOperator(task_id='load', bash_command='load {{ ds }}')\n",
    .repaired = "with DAG('orders', schedule='0 0 * * *',\n"
                "         start_date=pendulum.datetime(2026, 1, 1, tz='Europe/Amsterdam')):\n"
                "    BashOperator(\n"
                "        task_id='load',\n"
                "        bash_command=\"load {{ logical_date.in_timezone('Europe/Amsterdam') | ds "
                "}}\")\n",
    .on_node = on_node,
};

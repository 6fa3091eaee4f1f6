/* date-splits-word: a date and time that is printed with a space, unquoted in a shell command. */
#include "dags/lint/patterns.h"
#include "dags/lint/replay.h"
#include "dags/rules/common/shell.h"
#include "value/ops.h"

typedef struct {
    Span span;
    Text code;
    bool is_datetime; /* rather than text that was made of one */
    bool is_operand;  /* a filter can follow it without brackets */
    bool is_echoed;
} PrintedDate;

typedef struct {
    Observer observer;
    GArray *dates; /* of PrintedDate, by the numbers of their marks */
} Marker;

/* Whether the step is a whole tag that prints as "2026-01-21 00:00" does. */
static bool prints_spaced_date(Vm *vm, const Step *step, Value value) {
    Instant instant;
    if (!step_is_whole_tag(step)) {
        return false;
    }
    if (value.kind == VALUE_OBJECT && value.object->type->is_proxy) {
        value = value_str(vm, value);
    }
    if (value.kind != VALUE_STR) {
        return value_is_datetime(value, &instant);
    }
    return text_byte(value_text(value), strlen("2026-01-21")) == ' ' &&
           text_matches("^\\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d", value_text(value));
}

static void on_node(Check *check, const Step *step, Value value) {
    if (prints_spaced_date(check->vm, step, value)) {
        suspect(check);
    }
}

static Value mark_date(Vm *vm, Observer *observer, const Step *step, Value value) {
    if (!prints_spaced_date(vm, step, value)) {
        return value;
    }
    GArray *dates = ((Marker *)observer)->dates;
    PrintedDate date = {step_span(step), step_source(step), value.kind != VALUE_STR,
                        node_is_operand(step->node), is_only_echoed(step)};
    g_array_append_val(dates, date);
    return mark_new(vm, dates->len - 1);
}

static void report(Check *check, const PrintedDate *date) {
    Finding finding = {
        .range = span_range(check, date->span),
        .message = check_text(check,
                              "`%.*s` prints with a space between the day and the time, so the "
                              "shell splits it into two words",
                              TEXT_ARG(date->code)),
        .fix = "put the tag in quotes",
    };
    if (date->is_datetime) {
        const char *code =
            check_text(check, date->is_operand ? "%.*s | ts" : "(%.*s) | ts", TEXT_ARG(date->code));
        finding.fix = check_text(check, "write `%s`, or put the tag in quotes", code);
        finding.edits[0] = span_edit(check, date->span, code);
    }
    check_report(check, finding);
}

static void on_string(Check *check, const DagString *string) {
    if (!is_suspect(check) || shell_kind(check->task, string) == SHELL_NONE) {
        return;
    }
    g_autoptr(GArray) dates = g_array_new(FALSE, FALSE, sizeof(PrintedDate));
    Marker marker = {{mark_date}, dates};
    Value command = replay(check, sample_task_run(check, RUN_MANUAL), FACT_CONF, &marker.observer);
    g_autoptr(GArray) marks = marks_in_command(check->vm, command);
    for (size_t i = 0; i < marks->len; i++) {
        PlacedMark mark = g_array_index(marks, PlacedMark, i);
        if (mark.number < dates->len && mark.quoting == QUOTING_WORD &&
            !g_array_index(dates, PrintedDate, mark.number).is_echoed) {
            report(check, &g_array_index(dates, PrintedDate, mark.number));
        }
    }
}

const Rule DATE_SPLITS_WORD_RULE = {
    .name = "date-splits-word",
    .effect = EFFECT_SILENT,
    .explanation =
        "A datetime prints as `2026-01-21 06:00:00+00:00`. Unquoted in a shell command, that is "
        "two "
        "words: an option gets the day alone, and the time becomes an argument of its own. The "
        "filter `ts` prints one word. A date that `echo` only shows is not reported.",
    .wrong =
        "with DAG('orders', schedule='@hourly'):\n"
        "    BashOperator(task_id='load', bash_command='printf %s, {{ data_interval_end }}')\n",
    .repaired = "with DAG('orders', schedule='@hourly'):\n"
                "    BashOperator(task_id='load',\n"
                "                 bash_command='printf %s, {{ data_interval_end | ts }}')\n",
    .state_size = sizeof(Suspect),
    .on_node = on_node,
    .on_string = on_string,
};

/* Templates that render without an error, into something else than their author meant. */
#include "dags/lint/fixes.h"
#include "jinja/macro.h"
#include "jinja/undefined.h"
#include "value/containers.h"
#include "value/ops.h"

#define DATE_FILTERS "ds ds_nodash ts ts_nodash ts_nodash_with_tz string"
#define DATE_PRINTERS                                                                              \
    "date format in_timezone in_tz int_timestamp isoformat strftime timestamp to_date_string "     \
    "to_datetime_string to_iso8601_string to_rfc3339_string"

static Text source_of(const Step *step) {
    return node_source(step->template, step->node);
}

static void report(Check *check, const Step *step, RuleId rule, const char *message,
                   const char *fix) {
    check_report(check, (Finding){rule, .location = step_location(check, step), .message = message,
                                  .fix = fix});
}

static bool is_member_of(Check *check, const Step *step, const char *owner, const char *names) {
    return step->node->kind == NODE_ATTRIBUTE && text_is_one_of(step->node->name, names) &&
           step->count > 0 &&
           g_strcmp0(check_owner_name(check, step->operands[0].value), owner) == 0;
}

static bool is_whole_template(const Step *step) {
    return step->template->root->body == step->statement && !step->statement->next;
}

static bool is_default(const Node *node) {
    return node->kind == NODE_FILTER && text_is_one_of(node->name, "default d");
}

/* Without its second argument, `default` replaces only what is undefined. */
static bool lets_none_through(const Node *node) {
    return is_default(node) && !argument_node(node, 1, "boolean");
}

static bool prints_none(const Step *step, Value value) {
    const Step *outer = step->outer;
    if (outer && outer->node->subject == step->node && lets_none_through(outer->node)) {
        step = outer;
    }
    bool stays_a_value = step->template->environment->native && is_whole_template(step);
    return is_none(value) && !step->is_doubtful && !stays_a_value &&
           step_is_printed(step, DATE_FILTERS " trim lower upper");
}

static void review_dateless(Check *check, const Step *step, Value value) {
    if (!is_none(value) || !is_member_of(check, step, "dag_run",
                                         "logical_date data_interval_start data_interval_end")) {
        return;
    }
    check->notes.lacks_date = true;
    if (prints_none(step, value)) {
        report(check, step, RULE_DATE_PRINTS_NONE,
               check_text(check, "`%.*s` prints `None` on a run that an asset triggers",
                          TEXT_ARG(source_of(step))),
               fix_for_missing_date(check, step->node->name));
    }
}

static void review_conf_get(Check *check, const Step *step, Value value) {
    const Node *node = step->node;
    if (check->run == RUN_MANUAL || !node_calls(node, "get") || node_count(node->operands) != 1 ||
        !text_ends_with(node_source(step->template, node->subject), TEXT("dag_run.conf.get")) ||
        !prints_none(step, value)) {
        return;
    }
    check_report(check,
                 (Finding){RULE_CONF_ON_SCHEDULED_RUN, EFFECT_SILENT, step_location(check, step),
                           .message = check_text(check,
                                                 "`%.*s` prints `None`, since %s has an "
                                                 "empty conf",
                                                 TEXT_ARG(source_of(step)), check_run_words(check)),
                           .fix = "give `get` a default, or declare a param and read that"});
}

static void review_proxy(Check *check, const Step *step) {
    const Node *node = step->node;
    Value subject = step->operands[0].value;
    if (subject.kind != VALUE_OBJECT || !subject.object->type->is_proxy) {
        return;
    }
    Text name = node_source(step->template, node->subject);
    if ((node->kind == NODE_TEST && text_is(node->name, "none")) || lets_none_through(node)) {
        report(check, step, RULE_PROXY_IS_NEVER_NONE,
               check_text(check,
                          "`%.*s` is a lazy proxy, which is never `none` or undefined, even "
                          "when no run has succeeded yet",
                          TEXT_ARG(name)),
               check_text(check,
                          node->kind == NODE_TEST
                              ? "test its truth: `not %.*s` holds when there is none"
                              : "write `(%.*s or DEFAULT)`",
                          TEXT_ARG(name)));
    }
}

static const char *guard_fix(Check *check, const Node *guard, const char *accessor, Text key) {
    if (guard->kind == NODE_TEST) {
        return check_text(check, "`%sget('%.*s', none) is none` holds when it is missing", accessor,
                          TEXT_ARG(key));
    }
    return check_text(check,
                      lets_none_through(guard) ? "use `%sget('%.*s', DEFAULT)`"
                                               : "use `(%sget('%.*s', none) or DEFAULT)`",
                      accessor, TEXT_ARG(key));
}

static void review_variable_guard(Check *check, const Step *step) {
    static const char *const ACCESSORS[] = {"var.value.", "var.json.", "conn."};
    const Node *node = step->node;
    bool is_guard = is_default(node) ||
                    (node->kind == NODE_TEST && text_is_one_of(node->name, "defined undefined"));
    if (!is_guard || (node->subject->kind != NODE_ATTRIBUTE && node->subject->kind != NODE_ITEM)) {
        return;
    }
    for (size_t i = 0; i < COUNT_OF(ACCESSORS); i++) {
        Text key = opaque_key(step->operands[0].value, ACCESSORS[i]);
        if (key.length) {
            report(check, step, RULE_DEFAULT_ON_VARIABLE,
                   check_text(check,
                              "if `%.*s` is missing, reading it raises before `%.*s` is applied",
                              TEXT_ARG(key), TEXT_ARG(node->name)),
                   guard_fix(check, node, ACCESSORS[i], key));
        }
    }
}

static void review_enum(Check *check, const Step *step, Value value) {
    const Class *base = value.kind == VALUE_OBJECT ? value.object->type->base : NULL;
    bool stays_a_value = step->template->environment->native && is_whole_template(step);
    if (base && g_str_equal(base->name, "Enum") && step->node->kind == NODE_ATTRIBUTE &&
        !stays_a_value && step_is_printed(step, "string replace")) {
        Value printed = value_str(check->vm, value);
        report(check, step, RULE_ENUM_PRINTS_CLASS,
               check_text(check, "`%.*s` is an enum, and prints as `%.*s`",
                          TEXT_ARG(source_of(step)), TEXT_ARG(value_text(printed))),
               check_text(check, "write `%.*s.value`", TEXT_ARG(source_of(step))));
    }
}

static Value review_uncalled(Check *check, const Step *step, Value value) {
    if (step->node->kind != NODE_ATTRIBUTE || step->template->environment->native ||
        !step_is_printed(step, "string") || !value_is_callable(value) || is_undefined(value) ||
        is_macro(value) || value.object->type->is_proxy) {
        return value;
    }
    Text name = step->node->name;
    Text owner = node_source(step->template, step->node->subject);
    /* Of params and conf, a key is meant even if it is not known here. */
    bool hides_key = !is_absent(dict_find(step->operands[0].value, name)) ||
                     (step->operands[0].value.kind == VALUE_DICT &&
                      check_owner_name(check, step->operands[0].value));
    report(check, step, RULE_UNCALLED_METHOD,
           check_text(check, "`%.*s` is a method, and prints as `<... method %.*s ...>`",
                      TEXT_ARG(source_of(step)), TEXT_ARG(name)),
           hides_key ? check_text(check, "write `%.*s['%.*s']`", TEXT_ARG(owner), TEXT_ARG(name))
                     : check_text(check, "call it, with any arguments that it needs: `%.*s()`",
                                  TEXT_ARG(source_of(step))));
    return opaque_new(check->vm, source_of(step));
}

static void review_date_format(Check *check, const Step *step, Value value) {
    const Node *node = step->node;
    Value layout =
        node_calls(node, "format strftime") ? step_operand(step, node->operands) : ABSENT;
    if (layout.kind != VALUE_STR || value.kind != VALUE_STR || value_is_opaque(value)) {
        return;
    }
    g_autofree char *text = g_strndup(layout.bytes, layout.length);
    bool is_strftime = text_is(node->subject->name, "strftime");
    bool is_of_text = text_find(value_text(value), value_text(layout), 0) != TEXT_NOT_FOUND;
    if (is_strftime ? strstr(text, "YYYY") && !strchr(text, '%')
                    : !is_of_text && g_regex_match_simple("%[YmdH].*%[YmdHM]", text, 0, 0)) {
        report(check, step, RULE_DATE_FORMAT,
               check_text(check, "`%.*s` does not understand `%s`, and gives `%.*s`",
                          TEXT_ARG(node->subject->name), text, TEXT_ARG(value_text(value))),
               is_strftime ? fix_for_strftime(check, text)
                           : "call `strftime` in place of `format`");
    }
}

/* Whether the date is printed as the instant that it is, in whatever form. */
static bool is_printed_unshifted(const Step *step) {
    for (; step->outer; step = step->outer) {
        const Node *outer = step->outer->node;
        bool keeps_instant =
            (outer->kind == NODE_ATTRIBUTE && text_is_one_of(outer->name, DATE_PRINTERS)) ||
            (outer->kind == NODE_FILTER && text_is_one_of(outer->name, DATE_FILTERS " int")) ||
            (outer->kind == NODE_CALL && outer->subject == step->node) ||
            outer->kind == NODE_CONCAT;
        if (!keeps_instant) {
            return false;
        }
    }
    return step->statement->kind == NODE_PRINT;
}

static void note_interval(Check *check, const Step *step, Value value) {
    TaskNotes *notes = &check->task_notes;
    bool is_start = text_is(step->node->name, "data_interval_start");
    if (check->run != RUN_SCHEDULED || step->is_doubtful || value.kind != VALUE_OBJECT ||
        !(is_start || text_is(step->node->name, "data_interval_end")) ||
        !is_printed_unshifted(step)) {
        return;
    }
    notes->prints_interval_end |= !is_start;
    if (is_start && !notes->interval_string) {
        notes->interval_start = step_location(check, step);
        notes->interval_string = check->string;
    }
}

void check_interval(Check *check) {
    const TaskNotes *notes = &check->task_notes;
    bool is_plain = check->dag->schedule == SCHEDULE_PLAIN;
    if (!notes->interval_string || !notes->prints_interval_end || !has_empty_intervals(check)) {
        return;
    }
    check->string = notes->interval_string;
    check_report(check, (Finding){RULE_EMPTY_INTERVAL, .location = notes->interval_start,
                                  .message = check_text(
                                      check,
                                      "`data_interval_start` equals `data_interval_end` "
                                      "under %s, so the interval is empty",
                                      is_plain ? "a cron string or a timedelta in Airflow 3"
                                               : "a trigger timetable"),
                                  .fix = INTERVAL_FIX});
}

static const char *row_choice_fix(Check *check) {
    if (has_empty_intervals(check)) {
        return check_text(check, "this schedule has no interval to choose rows with; first %s",
                          INTERVAL_FIX);
    }
    if (!dag_has_runs(check->dag, RUN_SCHEDULED, check->vocabulary->release) ||
        check->dag->schedule == SCHEDULE_OTHER || check->dag->runs_on_assets) {
        return "unless every run of this DAG has a data interval, take the day from a param";
    }
    return "choose rows with `data_interval_start` and `data_interval_end`";
}

static void review_row_choice(Check *check, const Step *step) {
    const Node *node = step->node;
    if (check->options->is_off[RULE_DS_CHOOSES_ROWS] || node->kind != NODE_NAME ||
        !text_is_one_of(node->name, "ds ds_nodash") || !step_is_printed(step, "")) {
        return;
    }
    size_t length = MIN(node->start, 200);
    g_autofree char *before = g_strndup(step->template->source.data + node->start - length, length);
    if (g_regex_match_simple(
            "\\b(where|and|or|on)\\s[^;]*([=<>]|between)[\\s\\w('\"]*\\{\\{-?\\s*$", before,
            G_REGEX_CASELESS | G_REGEX_RAW, 0)) {
        report(
            check, step, RULE_DS_CHOOSES_ROWS,
            "`ds` chooses rows, but on a manual run it is the day of the trigger, not of the data",
            row_choice_fix(check));
    }
}

/* `literal()` would keep Jinja from being rendered, and `tojson` must quote the whole text. */
static const char *native_fix(Check *check) {
    Text text = check->string->text;
    if (!memchr(text.data, '{', text.length) && !task_file_extension(check->task, text)) {
        return "wrap the text in `literal()`; if a number is meant, write one";
    }
    return "make all of the text one expression, as in `{{ (a ~ b) | tojson }}`; if a number is "
           "meant, add `| int` or `| float`";
}

void check_native_result(Check *check, Value result) {
    bool is_number =
        result.kind == VALUE_INT || result.kind == VALUE_BIGINT || result.kind == VALUE_FLOAT;
    if (!is_number || check->notes.prints_other_than_text) {
        return;
    }
    Value number = value_repr(check->vm, result);
    check_report(check,
                 (Finding){RULE_NATIVE_NUMBER,
                           .location = dag_string_locate(check->string, 0, check->task->location),
                           .message = check_text(check,
                                                 "native rendering turns this text into the "
                                                 "number %.*s",
                                                 TEXT_ARG(value_text(number))),
                           .fix = native_fix(check)});
}

Value review_traps(Check *check, const Step *step, Value value) {
    if (!step->outer && step->statement->kind == NODE_PRINT) {
        check->notes.prints_other_than_text |= value.kind != VALUE_STR;
    }
    note_interval(check, step, value);
    review_row_choice(check, step);
    if (step->count == 0) {
        return value;
    }
    review_dateless(check, step, value);
    review_conf_get(check, step, value);
    review_proxy(check, step);
    review_variable_guard(check, step);
    review_enum(check, step, value);
    review_date_format(check, step, value);
    return review_uncalled(check, step, value);
}

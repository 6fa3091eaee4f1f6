/* The timetable that Airflow makes of each kind of schedule, under its default configuration. */
#include "airflow/objects/timetable.h"

#include "airflow/schedule/cron.h"
#include "time/time.h"

#define TIMETABLES "airflow.sdk.definitions.timetables."

#define BASE_MEMBERS(can_be_scheduled, active_runs_limit)                                          \
    {"can_be_scheduled", FACT_NONE, LITERAL(can_be_scheduled)},                                    \
        {"active_runs_limit", FACT_NONE, LITERAL(active_runs_limit)},                              \
        {"asset_condition", FACT_NONE, LITERAL("None")}, {                                         \
        "partitioned_at_runtime", FACT_NONE, LITERAL("False"), SINCE(3, 3)                         \
    }

static Value no_interval(Vm *vm, Instance *timetable) {
    return timedelta_of(vm, int_value(0), ABSENT);
}

static const Member NULL_MEMBERS[] = {BASE_MEMBERS("False", "None"), {NULL}};
static const Member ONCE_MEMBERS[] = {BASE_MEMBERS("True", "None"), {NULL}};
static const Member CONTINUOUS_MEMBERS[] = {BASE_MEMBERS("True", "1"), {NULL}};

static const Member CRON_TRIGGER_MEMBERS[] = {
    {"expression"},
    {"timezone"},
    {"interval", FACT_NONE, GETTER(no_interval)},
    {"run_immediately", FACT_NONE, LITERAL("False")},
    BASE_MEMBERS("True", "None"),
    {NULL},
};

static const Member DELTA_TRIGGER_MEMBERS[] = {
    {"delta"},
    {"interval", FACT_NONE, GETTER(no_interval)},
    BASE_MEMBERS("True", "None"),
    {NULL},
};

static const Class PLAIN_CLASS = {
    "BaseTimetable",
    .unsupported = "validate()",
    .private_members = PLAIN_PRIVATE_MEMBERS " __annotations__",
    .getattr = instance_getattr,
};

static const Class MIXIN_CLASS = {"BaseTimetable", .base = &ATTRS_CLASS,
                                  .unsupported = "validate()"};

static const Model NEVER = {{"NullTimetable", TIMETABLES "simple", &PLAIN_CLASS},
                            MEMBERS(NULL_MEMBERS)};
static const Model ONCE = {{"OnceTimetable", TIMETABLES "simple", &PLAIN_CLASS},
                           MEMBERS(ONCE_MEMBERS)};
static const Model CONTINUOUS = {{"ContinuousTimetable", TIMETABLES "simple", &PLAIN_CLASS},
                                 MEMBERS(CONTINUOUS_MEMBERS)};

static const Member CRON_INTERVAL_MEMBERS[] = {
    {"expression"},
    {"timezone"},
    BASE_MEMBERS("True", "None"),
    {NULL},
};

static const Model CRON_INTERVAL = {
    {"CronDataIntervalTimetable", TIMETABLES "interval", &MIXIN_CLASS},
    MEMBERS(CRON_INTERVAL_MEMBERS),
    .field_count = 2,
};

static const Model CRON_TRIGGER = {
    {"CronTriggerTimetable", TIMETABLES "trigger", &MIXIN_CLASS},
    MEMBERS(CRON_TRIGGER_MEMBERS),
    .field_count = 4,
};

static const Model DELTA_TRIGGER = {
    {"DeltaTriggerTimetable", TIMETABLES "trigger", &MIXIN_CLASS},
    MEMBERS(DELTA_TRIGGER_MEMBERS),
    .field_count = 2,
};

static Value spelled_out(Value expression) {
    return str_value(cron_without_preset(value_text(expression)));
}

Value dag_timetable(Vm *vm, Instance *dag) {
    Value schedule = scenario_of(dag)->dag.schedule;
    if (!is_given(schedule)) {
        return instance_new(vm, &NEVER, dag->context);
    }
    if (schedule.kind == VALUE_DICT) {
        Value cron = dict_find(schedule, TEXT("cron_interval"));
        const Value given[] = {release_of(dag)->spells_out_presets ? spelled_out(cron) : cron,
                               value_or(dict_find(schedule, TEXT("timezone")), STR("UTC"))};
        return instance_of(vm, &CRON_INTERVAL, dag->context, given, COUNT_OF(given));
    }
    if (schedule.kind != VALUE_STR) {
        return instance_of(vm, &DELTA_TRIGGER, dag->context, &schedule, 1);
    }
    if (text_is(value_text(schedule), "@once")) {
        return instance_new(vm, &ONCE, dag->context);
    }
    if (text_is(value_text(schedule), "@continuous")) {
        return instance_new(vm, &CONTINUOUS, dag->context);
    }
    const Value fields[] = {spelled_out(schedule), member_of_key(vm, dag, "dag", "timezone")};
    return instance_of(vm, &CRON_TRIGGER, dag->context, fields, COUNT_OF(fields));
}

/* The timetable that Airflow makes of each kind of schedule, under its default configuration. */
#include "airflow/objects/timetable.h"

#include "time/time.h"

#define TIMETABLES "airflow.sdk.definitions.timetables."

#define BASE_MEMBERS(can_be_scheduled, active_runs_limit)                                          \
    {"can_be_scheduled", FACT_NONE, LITERAL(can_be_scheduled)},                                    \
        {"active_runs_limit", FACT_NONE, LITERAL(active_runs_limit)},                              \
        {"asset_condition", FACT_NONE, LITERAL("None")}, {                                         \
        "partitioned_at_runtime", FACT_NONE, LITERAL("False")                                      \
    }

static Value no_interval(Vm *vm, Instance *timetable) {
    return timedelta_of(vm, int_value(0), ABSENT);
}

static const Member NULL_MEMBERS[] = {BASE_MEMBERS("False", "None"), {NULL}};
static const Member ONCE_MEMBERS[] = {BASE_MEMBERS("True", "None"), {NULL}};
static const Member CONTINUOUS_MEMBERS[] = {BASE_MEMBERS("True", "1"), {NULL}};

static const Member CRON_INTERVAL_MEMBERS[] = {
    {"summary"},
    {"can_be_scheduled", FACT_NONE, LITERAL("True")},
    {"active_runs_limit", FACT_NONE, LITERAL("None")},
    {NULL},
};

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

/* The scheduler's own class, which older DAGs hold, has far more than the Task SDK's. */
static Value scheduler_getattr(Vm *vm, Value self, Text name) {
    Value member = instance_getattr(vm, self, name);
    if (!is_absent(member)) {
        return member;
    }
    return raise_error(vm, &UnsupportedError, "'%s.%.*s' needs Airflow's scheduler",
                       value_type_name(self), TEXT_ARG(name));
}

static const Model CRON_INTERVAL = {
    {"CronDataIntervalTimetable", "airflow.timetables.interval", .getattr = scheduler_getattr},
    MEMBERS(CRON_INTERVAL_MEMBERS),
};

static const Member SDK_CRON_INTERVAL_MEMBERS[] = {
    {"expression"},
    {"timezone"},
    BASE_MEMBERS("True", "None"),
    {NULL},
};

static const Model SDK_CRON_INTERVAL = {
    {"CronDataIntervalTimetable", TIMETABLES "interval", &MIXIN_CLASS},
    MEMBERS(SDK_CRON_INTERVAL_MEMBERS),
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
    static const struct {
        const char *name;
        const char *expression;
    } PRESETS[] = {
        {"@hourly", "0 * * * *"},  {"@daily", "0 0 * * *"},       {"@weekly", "0 0 * * 0"},
        {"@monthly", "0 0 1 * *"}, {"@quarterly", "0 0 1 */3 *"}, {"@yearly", "0 0 1 1 *"},
    };
    for (size_t i = 0; expression.kind == VALUE_STR && i < COUNT_OF(PRESETS); i++) {
        if (text_is(value_text(expression), PRESETS[i].name)) {
            return str_value(text_of(PRESETS[i].expression));
        }
    }
    return expression;
}

Value dag_timetable(Vm *vm, Instance *dag) {
    Value schedule = scenario_of(dag)->dag.schedule;
    if (!is_given(schedule)) {
        return instance_new(vm, &NEVER, NULL);
    }
    if (schedule.kind == VALUE_DICT) {
        const Value given[] = {spelled_out(dict_find(schedule, TEXT("cron_interval"))),
                               value_or(dict_find(schedule, TEXT("timezone")), STR("UTC"))};
        return release_of(dag)->sdk_has_timetables
                   ? instance_of(vm, &SDK_CRON_INTERVAL, NULL, given, COUNT_OF(given))
                   : instance_of(vm, &CRON_INTERVAL, NULL, given, 1);
    }
    if (schedule.kind != VALUE_STR) {
        return instance_of(vm, &DELTA_TRIGGER, NULL, &schedule, 1);
    }
    if (text_is(value_text(schedule), "@once")) {
        return instance_new(vm, &ONCE, NULL);
    }
    if (text_is(value_text(schedule), "@continuous")) {
        return instance_new(vm, &CONTINUOUS, NULL);
    }
    const Value fields[] = {spelled_out(schedule), member_of_key(vm, dag, "dag", "timezone")};
    return instance_of(vm, &CRON_TRIGGER, NULL, fields, COUNT_OF(fields));
}

/* The scheduler's timetable classes, as a template reads them. */
#include "airflow/objects/scheduler_timetable.h"

#include <stdlib.h>

#include "value/str.h"

#define TIMETABLES "airflow.timetables."

static bool is_preset(Value schedule, const char *name) {
    return schedule.kind == VALUE_STR && text_is(value_text(schedule), name);
}

bool schedule_is_periodic(const Scenario *scenario) {
    Value schedule = scenario->dag.schedule;
    return is_given(schedule) && !is_preset(schedule, "@once") &&
           !is_preset(schedule, "@continuous");
}

/* The cron string with a preset spelled out, or the timedelta. */
static Value expression_of(const Scenario *scenario) {
    Value schedule = scenario->dag.schedule;
    schedule = value_or(dict_find(schedule, TEXT("cron_interval")), schedule);
    return schedule.kind == VALUE_STR ? str_value(cron_without_preset(value_text(schedule)))
                                      : schedule;
}

bool schedule_read(Vm *vm, const Instance *owner, Timetable *timetable) {
    const Scenario *scenario = scenario_of(owner);
    Value schedule = scenario->dag.schedule;
    Value expression = expression_of(scenario);
    TimetableSpec spec = {.start = NO_DATE, .end = NO_DATE, .catchup = SWITCH_ON};
    if (schedule.kind == VALUE_DICT) {
        spec.kind = TIMETABLE_INTERVAL;
        Value zone = value_or(dict_find(schedule, TEXT("timezone")), STR("UTC"));
        spec.zone = tz_in(pendulum_timezone(vm, zone));
    } else if (expression.kind == VALUE_STR) {
        spec.zone = tz_in(member_of_key(vm, owner, "dag", "timezone"));
    }
    if (expression.kind == VALUE_STR) {
        spec.cron = value_text(expression);
    } else {
        Value seconds = value_invoke(vm, expression, "total_seconds", NULL, 0);
        argument_int(vm, value_int(vm, seconds, ABSENT), &spec.delta.seconds);
    }
    return !vm_failed(vm) && timetable_init(vm, timetable, &spec, scenario->release);
}

bool schedule_argument(Vm *vm, Value argument, Timestamp *out) {
    argument = value_unwrap(vm, argument);
    if (value_is_datetime(argument, out) && is_given(member_of(vm, argument, "tzinfo"))) {
        return true;
    }
    return vm_fail(vm, &UnsupportedError, "give a schedule a datetime with a time zone");
}

Value refuse_missing_run(Vm *vm) {
    return raise_error(vm, &UnsupportedError, "the schedule has no run near that date");
}

static Value interval_as_tuple(Vm *vm, Value self) {
    return tuple_of(vm, as_instance(self)->values, 2);
}

static const Member INTERVAL_MEMBERS[] = {{"start"}, {"end"}, {NULL}};

static const Model DATA_INTERVAL = {
    {"DataInterval", TIMETABLES "base", .unsupported = "exact()", .unwrap = interval_as_tuple,
     .getattr = instance_getattr, .str = instance_repr, .repr = instance_repr},
    MEMBERS(INTERVAL_MEMBERS),
    .field_count = 2,
};

/* Only a cron interval ends on the schedule. Any other ends with the very object that was given. */
static Value infer_manual_data_interval(Vm *vm, Value self, const Value *args) {
    Instance *owner = as_instance(self);
    Value bounds[] = {args[0], args[0]};
    if (schedule_is_periodic(scenario_of(owner))) {
        Timetable timetable;
        Timestamp moment = 0;
        RunDates run;
        if (!schedule_argument(vm, args[0], &moment) || !schedule_read(vm, owner, &timetable)) {
            return FAILED;
        }
        if (value_truth(vm, value_invoke(vm, args[0], "utcoffset", NULL, 0)) != ANSWER_NO) {
            return raise_error(vm, &UnsupportedError, "give run_after in UTC");
        }
        if (!timetable_manual_run(&timetable, moment, &run)) {
            return refuse_missing_run(vm);
        }
        bounds[0] = instant_value(vm, run.data_interval_start, AS_PENDULUM);
        if (timetable.spec.kind == TIMETABLE_INTERVAL && timetable.spec.cron.data) {
            bounds[1] = instant_value(vm, run.data_interval_end, AS_PENDULUM);
        }
    }
    return instance_of(vm, &DATA_INTERVAL, NULL, bounds, COUNT_OF(bounds));
}

static Value summary(Vm *vm, Instance *timetable) {
    return value_str(vm, value_or(expression_of(scenario_of(timetable)), NONE));
}

/* Airflow has a library put a cron string into words. Only "every day at a time" is done here. */
static Value describe_cron(Vm *vm, Text cron) {
    enum { DECIMAL = 10 };
    char *rest = NULL;
    const char *text = vm_string(vm, cron);
    if (!text) {
        return FAILED;
    }
    long minute = strtol(text, &rest, DECIMAL);
    long hour = strtol(rest, &rest, DECIMAL);
    if (strcmp(rest, " * * *") != 0) {
        return raise_error(vm, &UnsupportedError, "describing the cron string '%s' needs Python",
                           text);
    }
    return str_printf(vm, "At %02ld:%02ld", hour, minute);
}

static Value description(Vm *vm, Instance *timetable) {
    Value expression = expression_of(scenario_of(timetable));
    if (!is_given(expression)) {
        return STR("Never, external triggers only");
    }
    if (is_preset(expression, "@once")) {
        return STR("Once, as soon as possible");
    }
    if (is_preset(expression, "@continuous")) {
        return STR("As frequently as possible, but only one run at a time.");
    }
    return expression.kind == VALUE_STR ? describe_cron(vm, value_text(expression)) : STR("");
}

static Value can_be_scheduled(Vm *vm, Instance *timetable) {
    return bool_value(is_given(scenario_of(timetable)->dag.schedule));
}

static Value periodic(Vm *vm, Instance *timetable) {
    return bool_value(schedule_is_periodic(scenario_of(timetable)));
}

static Value active_runs_limit(Vm *vm, Instance *timetable) {
    return is_preset(scenario_of(timetable)->dag.schedule, "@continuous") ? int_value(1) : NONE;
}

static Value refuse_member(Vm *vm, Value self, Text name) {
    return raise_error(vm, &UnsupportedError, "'%s.%.*s' needs Airflow's scheduler",
                       value_type_name(self), TEXT_ARG(name));
}

static Answer is_false(Vm *vm, Value self) {
    return ANSWER_NO;
}

static Value null_asset(Vm *vm, Instance *timetable) {
    static const Class TYPE = {"_NullAsset", TIMETABLES "base", .getattr = refuse_member,
                               .truth = is_false};
    static const Object CONDITION = {&TYPE};
    return constant_value(&CONDITION);
}

static Value null_dataset(Vm *vm, Instance *timetable) {
    static const Class TYPE = {"_NullDataset", TIMETABLES "base", .getattr = refuse_member,
                               .truth = is_false};
    static const Object CONDITION = {&TYPE};
    return constant_value(&CONDITION);
}

static Value run_ordering(Vm *vm, Instance *timetable) {
    Value names[] = {STR("data_interval_end"), STR("logical_date")};
    if (release_of(timetable)->has_legacy_names) {
        names[1] = STR("execution_date");
    }
    return schedule_is_periodic(scenario_of(timetable)) ? tuple_of(vm, names, 2)
                                                        : tuple_of(vm, names + 1, 1);
}

static const Member TIMETABLE_MEMBERS[] = {
    {"summary", FACT_NONE, GETTER(summary)},
    {"description", FACT_NONE, GETTER(description)},
    {"can_be_scheduled", FACT_NONE, GETTER(can_be_scheduled)},
    {"periodic", FACT_NONE, GETTER(periodic)},
    {"active_runs_limit", FACT_NONE, GETTER(active_runs_limit)},
    {"run_ordering", FACT_NONE, GETTER(run_ordering)},
    {"asset_condition", FACT_NONE, GETTER(null_asset), SINCE(3, 0)},
    {"dataset_condition", FACT_NONE, GETTER(null_dataset), BEFORE(3, 0)},
    {NULL},
};

static const Builtin TIMETABLE_METHODS[] = {
    {"infer_manual_data_interval", "run_after", infer_manual_data_interval},
    {NULL},
};

static const Class TIMETABLE_CLASS = {
    "Timetable",
    .methods = TIMETABLE_METHODS,
    .unsupported = "deserialize() generate_run_id() next_dagrun_info() serialize() validate()",
    .private_members = PLAIN_PRIVATE_MEMBERS " __annotations__",
    .getattr = instance_getattr,
    .hash = refuse_hash,
};

#define TIMETABLE(name, module)                                                                    \
    { {name, TIMETABLES module, &TIMETABLE_CLASS}, "dag.timetable", MEMBERS(TIMETABLE_MEMBERS) }

static const Model NEVER = TIMETABLE("NullTimetable", "simple");
static const Model ONCE = TIMETABLE("OnceTimetable", "simple");
static const Model CONTINUOUS = TIMETABLE("ContinuousTimetable", "simple");
static const Model CRON_INTERVAL = TIMETABLE("CronDataIntervalTimetable", "interval");
static const Model DELTA_INTERVAL = TIMETABLE("DeltaDataIntervalTimetable", "interval");
static const Model CRON_TRIGGER = TIMETABLE("CronTriggerTimetable", "trigger");
static const Model DELTA_TRIGGER = TIMETABLE("DeltaTriggerTimetable", "trigger");

static const Model *model_for(const Scenario *scenario) {
    const Release *release = scenario->release;
    Value schedule = scenario->dag.schedule;
    if (!is_given(schedule)) {
        return &NEVER;
    }
    if (!schedule_is_periodic(scenario)) {
        return is_preset(schedule, "@once") ? &ONCE : &CONTINUOUS;
    }
    if (schedule.kind == VALUE_OBJECT) {
        return release->deltas_always_have_intervals ? &DELTA_INTERVAL : &DELTA_TRIGGER;
    }
    bool has_intervals = schedule.kind == VALUE_DICT || release->plain_schedules_have_intervals;
    return has_intervals ? &CRON_INTERVAL : &CRON_TRIGGER;
}

Value scheduler_timetable(Vm *vm, Instance *dag) {
    return instance_new(vm, model_for(scenario_of(dag)), dag->context);
}

/* What Airflow's constructors do to the attributes of a DAG or a task. */
#include "airflow/objects/attributes.h"

#include "airflow/objects/enums.h"
#include "time/local_zone.h"
#include "time/time.h"
#include "value/containers.h"
#include "value/number.h"
#include "value/ops.h"
#include "value/type.h"

static const char SETTABLE_ON_DAG[] =
    "auto_register catchup dag_display_name default_args description disable_bundle_versioning "
    "doc_md end_date is_paused_upon_creation max_active_runs max_active_tasks "
    "max_consecutive_failed_dag_runs owner_links rerun_with_latest_version start_date tags";

static const char NOT_SETTABLE_ON_TASK[] =
    "dag default_args inlets logger_name on_failure_callback outlets params "
    "resources sla task_group task_id template_ext template_fields";

/* Arguments of BashOperator and PythonOperator, several of which are further template fields. */
static const char SUBCLASS_ARGUMENTS[] =
    "append_env bash_command cwd env op_args op_kwargs output_encoding "
    "show_return_value_in_logs templates_dict templates_exts";

static bool check_names(Vm *vm, const char *where, Value attributes, const char *names,
                        bool are_allowed) {
    for (size_t i = 0; i < count_of(attributes); i++) {
        Text name = value_text(value_str(vm, attributes.dict->entries[i].key));
        if (vm_failed(vm) || text_is_one_of(name, names) != are_allowed) {
            return vm_fail(vm, &UnsupportedError, "%s cannot set '%.*s' without Python", where,
                           TEXT_ARG(name));
        }
    }
    return true;
}

static bool check_task_arguments(Vm *vm, const Scenario *scenario, const char *where,
                                 Value arguments) {
    return check_names(vm, where, arguments, NOT_SETTABLE_ON_TASK, false) &&
           (scenario->path != PATH_PYTHON ||
            check_names(vm, where, arguments, "skip_on_exit_code", false)) &&
           (scenario->path == PATH_OPERATOR ||
            check_names(vm, where, arguments, SUBCLASS_ARGUMENTS, false));
}

bool attributes_check(Vm *vm, const Scenario *scenario) {
    if (count_of(scenario->dag.attributes) == 0 && count_of(scenario->task.attributes) == 0) {
        return true;
    }
    Value default_args = dict_find(scenario->dag.attributes, TEXT("default_args"));
    return check_names(vm, "dag.attributes", scenario->dag.attributes, SETTABLE_ON_DAG, true) &&
           check_task_arguments(vm, scenario, "default_args", default_args) &&
           check_task_arguments(vm, scenario, "task.attributes", scenario->task.attributes);
}

Value operator_argument(const Scenario *scenario, Text name) {
    Value default_args = dict_find(scenario->dag.attributes, TEXT("default_args"));
    return value_or(dict_find(scenario->task.attributes, name), dict_find(default_args, name));
}

bool task_joins_natively(Vm *vm, const Scenario *scenario) {
    Value own = operator_argument(scenario, TEXT(NATIVE_ARGUMENT));
    if (!scenario->release->operator_chooses_native || !is_given(own)) {
        return scenario->dag.native;
    }
    return value_truth(vm, own) == ANSWER_YES;
}

static const char *key_under(Vm *vm, const char *section, Text name) {
    Buffer key = {vm};
    buffer_printf(&key, "%s.attributes.%.*s", section, TEXT_ARG(name));
    return vm_string(vm, buffer_text(&key));
}

const char *attribute_key(Vm *vm, const Scenario *scenario, Facts missing, Text name) {
    if (missing & FACT_DAG_ATTRIBUTES) {
        return text_is_one_of(name, SETTABLE_ON_DAG) ? key_under(vm, "dag", name) : NULL;
    }
    bool is_refused = text_is_one_of(name, NOT_SETTABLE_ON_TASK) ||
                      (scenario->path != PATH_OPERATOR && text_is_one_of(name, SUBCLASS_ARGUMENTS));
    return missing & FACT_TASK_ATTRIBUTES && !is_refused ? key_under(vm, "task", name) : NULL;
}

static const Class STRATEGY_CLASS = {
    "PriorityWeightStrategy",
    .unsupported = "deserialize() get_weight() serialize()",
    .private_members = PLAIN_PRIVATE_MEMBERS,
    .hash = refuse_hash,
};

#define STRATEGY(kind)                                                                             \
    { "_" kind "PriorityWeightStrategy", "airflow.task.priority_strategy", &STRATEGY_CLASS }

static Value weight_strategy(Vm *vm, Value rule) {
    static const struct {
        const char *rule;
        Class type;
    } STRATEGIES[] = {
        {"absolute", STRATEGY("Absolute")},
        {"downstream", STRATEGY("Downstream")},
        {"upstream", STRATEGY("Upstream")},
    };
    for (size_t i = 0; rule.kind == VALUE_STR && i < COUNT_OF(STRATEGIES); i++) {
        if (text_is(value_text(rule), STRATEGIES[i].rule)) {
            return object_value(object_new(vm, &STRATEGIES[i].type, sizeof(Object)));
        }
    }
    return raise_error(vm, &UnsupportedError, "a weight_rule of a plugin needs Python");
}

static Value convert_default_args(Vm *vm, const Release *release, Value given) {
    Value converted = value_invoke(vm, given, "copy", NULL, 0);
    const Value names[] = {STR("start_date"), STR("end_date")};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        Value date = dict_find(given, value_text(names[i]));
        if (is_given(date)) {
            dict_set(vm, converted, names[i],
                     attribute_convert(vm, release, value_text(names[i]), date));
        }
    }
    return vm_failed(vm) ? FAILED : converted;
}

Value attribute_convert(Vm *vm, const Release *release, Text name, Value value) {
    Instant instant = 0;
    if (text_is_one_of(name, "start_date end_date") && value_is_datetime(value, &instant)) {
        bool is_naive = is_none(value_invoke(vm, value, "utcoffset", NULL, 0));
        return is_naive && !default_zone_check(vm) ? FAILED
                                                   : instant_value(vm, instant, AS_PENDULUM);
    }
    if (text_is_one_of(name, "start_date end_date") && !is_none(value)) {
        return raise_error(vm, &UnsupportedError, "give %.*s as a $datetime", TEXT_ARG(name));
    }
    if (text_is_one_of(name, "retry_delay max_retry_delay") && is_number(value)) {
        return timedelta_of(vm, ABSENT, value);
    }
    if (text_is(name, "trigger_rule") && value.kind == VALUE_STR) {
        return enum_member(vm,
                           release->trigger_rule_prints_value ? &PLAIN_TRIGGER_RULE : &TRIGGER_RULE,
                           value_text(value));
    }
    if (text_is(name, "weight_rule") && release->weight_rule_is_strategy) {
        return weight_strategy(vm, value_unwrap(vm, value));
    }
    if (text_is_one_of(name, "executor_config pool task_display_name") &&
        value_truth(vm, value) == ANSWER_NO) {
        return ABSENT;
    }
    return text_is(name, "default_args") ? convert_default_args(vm, release, value) : value;
}

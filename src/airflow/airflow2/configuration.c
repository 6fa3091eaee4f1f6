/* Options come from AIRFLOW__SECTION__KEY variables, which override Airflow's own file. That file
 * is not here, so an option that no variable sets is refused, and never takes the fallback. */
#include "airflow/airflow2/configuration.h"

#include "airflow/objects/accessors.h"
#include "value/str.h"

/* What a scenario's deployment has. */
static const struct {
    const char *name;
    const char *value;
} SAMPLE_OPTIONS[] = {
    {"CORE__DAGS_FOLDER", "/dags"},
    {"CORE__DEFAULT_TIMEZONE", "utc"},
    {"WEBSERVER__BASE_URL", "http://localhost:8080"},
};

static Value find_option(Vm *vm, const Context *context, Text name) {
    const Scenario *scenario = context->scenario;
    Value value = find_in_environment(vm, scenario->environment, "AIRFLOW__", name);
    /* Airflow would go on to expand these. */
    if (value.kind == VALUE_STR &&
        (text_has(value_text(value), "$") || text_starts_with(value_text(value), TEXT("~")))) {
        return raise_error(vm, &UnsupportedError, "expanding $ or ~ in AIRFLOW__%.*s",
                           TEXT_ARG(name));
    }
    for (size_t i = 0; !(scenario->unknown & FACT_DEPLOYMENT) && i < COUNT_OF(SAMPLE_OPTIONS);
         i++) {
        if (is_absent(value) && text_is(name, SAMPLE_OPTIONS[i].name)) {
            value = str_value(text_of(SAMPLE_OPTIONS[i].value));
        }
    }
    return value;
}

static Value option_get(Vm *vm, Value self, const Value *args) {
    const Context *context = as_instance(self)->context;
    if (args[0].kind != VALUE_STR || args[1].kind != VALUE_STR) {
        return raise_error(vm, &UnsupportedError, "give conf.get() a section and a key as text");
    }
    Value joined = str_concat(vm, str_replace(vm, args[0], ".", "_"), STR("__"));
    Value name = str_upper(vm, str_concat(vm, joined, args[1]));
    Value value = is_failed(name) ? FAILED : find_option(vm, context, value_text(name));
    if (!is_absent(value)) {
        return value;
    }
    if (context->options.stand_in) {
        return context_unknown(vm, context, FACT_DEPLOYMENT, "conf", TEXT("get"));
    }
    return raise_error(vm, &UnsupportedError,
                       "Airflow's configuration is not known; set AIRFLOW__%.*s",
                       TEXT_ARG(value_text(name)));
}

static Value refuse_whole(Vm *vm, Value self) {
    return raise_error(vm, &UnsupportedError,
                       "Airflow's configuration is not known as a whole; use conf.get()");
}

static Value refuse_section(Vm *vm, Value self, Value key) {
    return refuse_whole(vm, self);
}

static Value refuse_member(Vm *vm, Value self, Text name) {
    return text_starts_with(name, TEXT("__")) ? ABSENT : refuse_whole(vm, self);
}

static Value refuse_comparison(Vm *vm, CompareOp op, Value self, Value other) {
    return other.kind == VALUE_DICT || other.kind == VALUE_OBJECT ? refuse_whole(vm, self) : ABSENT;
}

static Answer is_true(Vm *vm, Value self) {
    return ANSWER_YES;
}

static const Builtin METHODS[] = {
    {"get", "section, key, suppress_warnings?, *, fallback?", option_get},
    {"get_mandatory_value", "section, key, *, fallback?", option_get},
    {NULL},
};

static const Model CONFIGURATION = {{
    "AirflowConfigParser",
    "airflow.configuration",
    .methods = METHODS,
    .unsupported = "as_dict() getboolean() getfloat() getint() getjson() getlist() getsection() "
                   "has_option() has_section() items() keys() options() sections() values()",
    .private_members = PLAIN_PRIVATE_MEMBERS,
    .getattr = refuse_member,
    .getitem = refuse_section,
    .hash = refuse_hash,
    .truth = is_true,
    .length = refuse_whole,
    .iterate = refuse_whole,
    .reversed = refuse_whole,
    .compare = refuse_comparison,
    .is_mapping = true,
}};

Value configuration_key(Vm *vm, Instance *keys) {
    return instance_new(vm, &CONFIGURATION, keys->context);
}

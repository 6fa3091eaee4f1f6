/* Merging and validating params, and Airflow's Param and ParamsDict. */
#include "airflow/objects/params.h"

#include "airflow/errors.h"
#include "airflow/objects/mapping.h"
#include "airflow/schema.h"
#include "value/containers.h"
#include "value/ops.h"

enum { VALUE, DESCRIPTION, SCHEMA, PARAM_FIELDS };

static Value param_value(Vm *vm, Instance *param) {
    return raise_error(vm, &UnsupportedError, "a Param without a value holds a private marker");
}

static Value param_has_value(Vm *vm, Instance *param) {
    return bool_value(is_given(param->values[VALUE]));
}

static const Member PARAM_MEMBERS[] = {
    [VALUE] = {"value", FACT_NONE, GETTER(param_value)},
    [DESCRIPTION] = {"description"},
    [SCHEMA] = {"schema"},
    {"has_value", FACT_NONE, GETTER(param_has_value)},
    {NULL},
};

static Value resolve(Vm *vm, Value param) {
    const Value *fields = as_instance(param)->values;
    if (is_absent(fields[VALUE])) {
        return raise_error(vm, &ParamValidationError,
                           "No value passed and Param has no default value");
    }
    return schema_validate(vm, fields[SCHEMA], fields[VALUE]) ? fields[VALUE] : FAILED;
}

static Value param_resolve(Vm *vm, Value self, const Value *args) {
    if (count_of(args[1]) > 0 || args[0].list->length > 0) {
        return raise_error(vm, &UnsupportedError, "giving a Param a new value from a template");
    }
    return resolve(vm, self);
}

static const Builtin PARAM_METHODS[] = {{"resolve", "*args, **kwargs", param_resolve}, {NULL}};

static const Model PARAM = {
    {
        "Param",
        "airflow.sdk.definitions.param",
        .methods = PARAM_METHODS,
        .unsupported = "CLASS_IDENTIFIER deserialize dump serialize source",
        .private_members = PLAIN_PRIVATE_MEMBERS,
        .getattr = instance_getattr,
    },
    MEMBERS(PARAM_MEMBERS),
};

Value param_new(Vm *vm, Value arguments) {
    Value fields[PARAM_FIELDS];
    fields[VALUE] = dict_remove(vm, arguments, STR("default"));
    fields[DESCRIPTION] = value_or(dict_remove(vm, arguments, STR("description")), NONE);
    fields[SCHEMA] = value_or(dict_find(arguments, TEXT("schema")), arguments);
    return instance_of(vm, &PARAM, NULL, fields, PARAM_FIELDS);
}

Value param_default(Value declared) {
    return object_as(declared, &PARAM.type) ? as_instance(declared)->values[VALUE] : declared;
}

/* A Param that is like `declared`, a Param or a plain value, but holds `override` if there is one.
 */
static Value param_with(Vm *vm, Value declared, Value override) {
    const Instance *param = object_as(declared, &PARAM.type);
    Value fields[] = {value_or(override, param_default(declared)),
                      param ? param->values[DESCRIPTION] : NONE,
                      param ? param->values[SCHEMA] : dict_new(vm)};
    return instance_of(vm, &PARAM, NULL, fields, PARAM_FIELDS);
}

static Value find(Vm *vm, Value dict, Value key) {
    return is_absent(dict) ? ABSENT : dict_get(vm, dict, key);
}

static bool check_param(Vm *vm, Value name, Value param) {
    if (!is_failed(param) && !is_failed(resolve(vm, param))) {
        return true;
    }
    if (vm->error.type == &ParamValidationError) {
        Error cause = vm_take_error(vm);
        vm_fail(vm, &ParamValidationError, "Invalid input for param %.*s: %.*s",
                TEXT_ARG(value_text(value_str(vm, name))), TEXT_ARG(cause.message));
    }
    return false;
}

/* Checks the Params of `declared`, but for those that `overriding` declares anew. */
static bool check_declared(Vm *vm, Value declared, Value overriding, Value conf) {
    for (size_t i = 0, count = count_of(declared); i < count; i++) {
        const DictEntry *entry = &declared.dict->entries[i];
        if (object_as(entry->value, &PARAM.type) && is_absent(find(vm, overriding, entry->key)) &&
            !check_param(vm, entry->key,
                         param_with(vm, entry->value, find(vm, conf, entry->key)))) {
            return false;
        }
    }
    return true;
}

bool params_check(Vm *vm, const Scenario *scenario) {
    if (scenario->unknown & (FACT_CONF | FACT_PARAMS)) {
        return true;
    }
    return check_declared(vm, scenario->dag.params, scenario->task.params, scenario->run.conf) &&
           check_declared(vm, scenario->task.params, ABSENT, scenario->run.conf);
}

static Value copy_compound(Vm *vm, Value value);

static Value deep_copy(Vm *vm, Value value) {
    return value.kind < VALUE_LIST ? value : copy_compound(vm, value);
}

static Value copy_members(Vm *vm, Value container) {
    if (container.kind == VALUE_DICT) {
        Value dict = dict_copy(vm, container);
        for (size_t i = 0, count = count_of(dict); i < count; i++) {
            dict.dict->entries[i].value = deep_copy(vm, dict.dict->entries[i].value);
        }
        return dict;
    }
    const List *list = container.list;
    Value copy = container.kind == VALUE_TUPLE ? tuple_of(vm, list->items, list->length)
                                               : list_of(vm, list->items, list->length);
    for (size_t i = 0, count = count_of(copy); i < count; i++) {
        copy.list->items[i] = deep_copy(vm, copy.list->items[i]);
    }
    return copy;
}

static Value copy_compound(Vm *vm, Value value) {
    if (value.kind == VALUE_OBJECT) {
        bool is_param = object_as(value, &PARAM.type);
        return is_param ? param_with(vm, value, deep_copy(vm, param_default(value))) : value;
    }
    if (!vm_enter(vm)) {
        return FAILED;
    }
    Value copy = copy_members(vm, value);
    vm_leave(vm);
    return vm_failed(vm) ? FAILED : copy;
}

/* Each task has its own copy of the DAG's params, so what a template changes in one shows nowhere
 * else. The running task's is kept, since `params` and `task.params` share it. */
static Value inherited_params(Vm *vm, const Instance *owner) {
    const Scenario *scenario = scenario_of(owner);
    Context *running = owner->context->keys->context;
    if (!text_equal(scenario->task.id, running->scenario->task.id)) {
        return deep_copy(vm, scenario->dag.params);
    }
    if (is_absent(running->inherited)) {
        running->inherited = deep_copy(vm, scenario->dag.params);
    }
    return running->inherited;
}

Value params_key(Vm *vm, Instance *keys) {
    const Scenario *scenario = scenario_of(keys);
    const Value layers[] = {scenario->task.params, scenario->run.conf};
    Value inherited = inherited_params(vm, keys);
    Value params = inherited.kind == VALUE_DICT ? dict_copy(vm, inherited) : dict_new(vm);
    if (vm_failed(vm)) {
        return FAILED;
    }
    for (size_t layer = 0; layer < COUNT_OF(layers); layer++) {
        for (size_t i = 0; i < count_of(layers[layer]); i++) {
            const DictEntry *entry = &layers[layer].dict->entries[i];
            dict_set(vm, params, entry->key, entry->value);
        }
    }
    for (size_t i = 0; i < params.dict->length; i++) {
        Value *value = &params.dict->entries[i].value;
        if (object_as(*value, &PARAM.type)) {
            /* One without a default has been overridden, or params_check has refused it. */
            *value = value_or(param_default(*value), NONE);
        }
    }
    return vm_failed(vm) ? FAILED : params;
}

typedef struct {
    Object object;
    Value params; /* dict of Params */
} ParamsDict;

static Value params_of(Value self) {
    return ((const ParamsDict *)self.object)->params;
}

static Value params_dict_getitem(Vm *vm, Value self, Value key) {
    Value param = value_getitem(vm, params_of(self), key);
    return is_failed(param) ? FAILED : resolve(vm, param);
}

static Value params_dict_iterate(Vm *vm, Value self) {
    return params_of(self);
}

static Value params_dict_length(Vm *vm, Value self) {
    return value_length(vm, params_of(self));
}

static Answer params_dict_contains(Vm *vm, Value self, Value key) {
    return value_contains(vm, params_of(self), key);
}

/* The plain values. One that is not valid is None, unless that is to be an error. */
static Value plain_values(Vm *vm, Value self, bool must_be_valid) {
    Value values = dict_new(vm);
    for (size_t i = 0; i < count_of(params_of(self)); i++) {
        const DictEntry *entry = &params_of(self).dict->entries[i];
        Value value = resolve(vm, entry->value);
        bool is_excused = !must_be_valid && vm_catch(vm, &ParamValidationError);
        if (!dict_set(vm, values, entry->key, is_excused ? NONE : value)) {
            return FAILED;
        }
    }
    return values;
}

static Value params_dict_repr(Vm *vm, Value self) {
    return value_repr(vm, plain_values(vm, self, false));
}

static Value params_dict_compare(Vm *vm, CompareOp op, Value self, Value other) {
    if (object_as(other, self.object->type)) {
        other = plain_values(vm, other, false);
    }
    if ((op != OP_EQ && op != OP_NE) || other.kind != VALUE_DICT) {
        return is_failed(other) ? FAILED : ABSENT;
    }
    return answer_value(value_compare(vm, op, plain_values(vm, self, false), other));
}

static Value params_dict_dump(Vm *vm, Value self, const Value *args) {
    return plain_values(vm, self, false);
}

static Value params_dict_validate(Vm *vm, Value self, const Value *args) {
    return plain_values(vm, self, true);
}

static Value params_dict_get_param(Vm *vm, Value self, const Value *args) {
    return value_getitem(vm, params_of(self), args[0]);
}

static Value params_dict_items(Vm *vm, Value self, const Value *args) {
    return items_view(vm, params_of(self));
}

static Value params_dict_values(Vm *vm, Value self, const Value *args) {
    return values_view(vm, params_of(self));
}

static Value suppress_exception(Vm *vm, Value self) {
    return bool_value(false);
}

static const Property PARAMS_DICT_PROPERTIES[] = {{"suppress_exception", suppress_exception},
                                                  {NULL}};

static const Builtin PARAMS_DICT_METHODS[] = {
    {"dump", "", params_dict_dump},
    {"serialize", "", params_dict_dump},
    {"validate", "", params_dict_validate},
    {"get_param", "key", params_dict_get_param},
    {"items", "", params_dict_items},
    {"values", "", params_dict_values},
    {NULL},
};

static const Class PARAMS_DICT = {
    "ParamsDict",
    "airflow.sdk.definitions.param",
    &MAPPING_CLASS,
    .properties = PARAMS_DICT_PROPERTIES,
    .methods = PARAMS_DICT_METHODS,
    .unsupported = "clear deserialize filter_params_by_source pop popitem setdefault update",
    .private_members = "_ParamsDict__dict",
    .getitem = params_dict_getitem,
    .repr = params_dict_repr,
    .length = params_dict_length,
    .iterate = params_dict_iterate,
    .contains = params_dict_contains,
    .compare = params_dict_compare,
    .is_mapping = true,
};

static Value params_dict_of(Vm *vm, const Value *layers, size_t count, Value conf) {
    Value params = dict_new(vm);
    for (size_t layer = 0; layer < count; layer++) {
        for (size_t i = 0; i < count_of(layers[layer]); i++) {
            const DictEntry *entry = &layers[layer].dict->entries[i];
            dict_set(vm, params, entry->key,
                     param_with(vm, entry->value, find(vm, conf, entry->key)));
        }
    }
    ParamsDict *dict = vm_failed(vm) ? NULL : object_new(vm, &PARAMS_DICT, sizeof *dict);
    if (dict) {
        dict->params = params;
    }
    return object_value(dict);
}

Value dag_params(Vm *vm, Instance *dag) {
    Value params = deep_copy(vm, scenario_of(dag)->dag.params);
    return params_dict_of(vm, &params, 1, ABSENT);
}

/* Merging the conf writes into the task's own Params, so these show it for the keys they have. */
Value task_params(Vm *vm, Instance *task) {
    const Scenario *scenario = scenario_of(task);
    bool is_running = task->context == task->context->keys->context;
    if (scenario->release->tasks_use_database && is_running && scenario->task.map_index < 0) {
        return context_key(vm, task->context, TEXT("params")); /* the runner puts them there */
    }
    const Value layers[] = {inherited_params(vm, task), scenario->task.params};
    return params_dict_of(vm, layers, COUNT_OF(layers), scenario->run.conf);
}

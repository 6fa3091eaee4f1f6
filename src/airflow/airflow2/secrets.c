/* Airflow 2's accessors. Each keeps what it last found as its attribute `var`, and prints as that.
 * A missing Variable is a KeyError, even to get() when it has no default. */
#include "airflow/airflow2/secrets.h"

#include "airflow/errors.h"
#include "airflow/objects/accessors.h"

typedef struct {
    Object object;
    const Context *context;
    bool parses_json;
    Value last;
} Accessor;

static Accessor *accessor_of(Value self) {
    return (Accessor *)self.object;
}

static Value accessor_new(Vm *vm, const Class *type, const Context *context, bool parses_json) {
    Accessor *accessor = object_new(vm, type, sizeof *accessor);
    if (accessor) {
        *accessor = (Accessor){accessor->object, context, parses_json, NONE};
    }
    return object_value(accessor);
}

static Value last_found(Vm *vm, Value self) {
    return accessor_of(self)->last;
}

static Value remember(Value self, Value found) {
    if (!is_failed(found)) {
        accessor_of(self)->last = found;
    }
    return found;
}

static Value accessor_repr(Vm *vm, Value self) {
    return value_str(vm, last_found(vm, self));
}

static const Property ACCESSOR_PROPERTIES[] = {{"var", last_found}, {NULL}};

static const Class ACCESSOR_CLASS = {
    "object",
    .properties = ACCESSOR_PROPERTIES,
    .private_members = PLAIN_PRIVATE_MEMBERS " __getattr__",
    .repr = accessor_repr,
};

static Value variable_get(Vm *vm, Value self, const Value *args) {
    const Accessor *accessor = accessor_of(self);
    Value key = value_unwrap(vm, args[0]);
    Value value = key.kind == VALUE_STR
                      ? variable_find(vm, accessor->context, value_text(key), accessor->parses_json)
                      : ABSENT;
    value = value_or(value, args[1]);
    if (!is_absent(value)) {
        return value;
    }
    Value shown = value_str(vm, args[0]);
    return is_failed(shown) ? FAILED
                            : raise_error(vm, &KeyError, "'Variable %.*s does not exist'",
                                          TEXT_ARG(value_text(shown)));
}

static Value variable_getattr(Vm *vm, Value self, Text key) {
    return remember(self, variable_get(vm, self, (Value[]){str_value(key), ABSENT}));
}

static const Builtin VARIABLE_METHODS[] = {{"get", "key, default?", variable_get}, {NULL}};

static const Class VARIABLE_ACCESSOR = {
    "VariableAccessor",
    "airflow.utils.context",
    &ACCESSOR_CLASS,
    .methods = VARIABLE_METHODS,
    .private_members = "_deserialize_json",
    .getattr = variable_getattr,
};

Value database_var_key(Vm *vm, Instance *keys) {
    Value var = dict_new(vm);
    dict_set(vm, var, STR("json"), accessor_new(vm, &VARIABLE_ACCESSOR, keys->context, true));
    dict_set(vm, var, STR("value"), accessor_new(vm, &VARIABLE_ACCESSOR, keys->context, false));
    return vm_failed(vm) ? FAILED : var;
}

static Value connection_getattr(Vm *vm, Value self, Text id) {
    Value connection = connection_find(vm, accessor_of(self)->context, id);
    if (is_absent(connection)) {
        return raise_error(vm, &AirflowNotFoundException, "The conn_id `%.*s` isn't defined",
                           TEXT_ARG(id));
    }
    return remember(self, connection);
}

/* An id that is not a str names nothing. Airflow still prints it, which an Undefined may refuse. */
static Value connection_get(Vm *vm, Value self, const Value *args) {
    Value id = value_unwrap(vm, args[0]);
    Value fallback = value_or(args[1], NONE);
    if (id.kind != VALUE_STR) {
        return is_failed(value_str(vm, args[0])) ? FAILED : fallback;
    }
    return value_or(connection_find(vm, accessor_of(self)->context, value_text(id)), fallback);
}

static const Builtin CONNECTION_METHODS[] = {{"get", "key, default_conn?", connection_get}, {NULL}};

static const Class CONNECTION_ACCESSOR = {
    "ConnectionAccessor",          "airflow.utils.context",       &ACCESSOR_CLASS,
    .methods = CONNECTION_METHODS, .getattr = connection_getattr,
};

Value database_conn_key(Vm *vm, Instance *keys) {
    return accessor_new(vm, &CONNECTION_ACCESSOR, keys->context, false);
}

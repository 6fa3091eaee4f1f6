/* Variables and connections. Every attribute of an accessor is a lookup, and one that finds nothing
 * raises rather than being undefined, so `default` is no guard. */
#include "airflow/objects/accessors.h"

#include "airflow/errors.h"
#include "airflow/objects/connection.h"
#include "value/containers.h"
#include "value/json.h"
#include "value/ops.h"
#include "value/str.h"
#include "value/unicode.h"

#define ACCESSORS "airflow.sdk.execution_time.context"

typedef struct {
    Object object;
    const Context *context;
    bool parses_json;
} Accessor;

static const Release *accessor_release(Value self) {
    return ((const Accessor *)self.object)->context->scenario->release;
}

Value find_in_environment(Vm *vm, char *const *environment, const char *prefix, Text name) {
    if (!environment) {
        return ABSENT;
    }
    Value upper = str_upper(vm, str_value(name));
    Value wanted =
        is_failed(upper) ? FAILED : str_printf(vm, "%s%.*s=", prefix, TEXT_ARG(value_text(upper)));
    if (is_failed(wanted)) {
        return FAILED;
    }
    if (text_has_byte(name, '=') || text_has_byte(name, '\0')) {
        return ABSENT;
    }
    for (; *environment && vm_spend(vm, 1); environment++) {
        if (strncmp(*environment, wanted.bytes, wanted.length) != 0) {
            continue;
        }
        Text text = text_of(*environment + wanted.length);
        if (!unicode_is_valid(text)) {
            return raise_error(vm, &ScenarioError, "%.*s is not valid UTF-8",
                               (int)wanted.length - 1, wanted.bytes);
        }
        return str_value(text);
    }
    return vm_failed(vm) ? FAILED : ABSENT;
}

/* A key that is not a str names nothing. Airflow still prints it, which an Undefined may refuse. */
static Value find_by_key(Vm *vm, Value self, Value key, Value (*find)(Vm *, Value, Text)) {
    Value name = value_unwrap(vm, key);
    if (name.kind != VALUE_STR && accessor_release(self)->validates_secret_keys) {
        return name.kind == VALUE_BYTES
                   ? raise_error(vm, &UnsupportedError, "give the key as text, not as bytes")
                   : raise_error(vm, &ValidationError, "key: Input should be a valid string");
    }
    if (name.kind != VALUE_STR) {
        return is_failed(value_str(vm, key)) ? FAILED : ABSENT;
    }
    return find(vm, self, value_text(name));
}

static Value accessor_repr(Vm *vm, Value self) {
    return str_printf(vm, "<%s (dynamic access)>", self.object->type->name);
}

static Value accessor_compare(Vm *vm, CompareOp op, Value self, Value other) {
    if (op != OP_EQ && op != OP_NE) {
        return ABSENT;
    }
    return bool_value((object_as(other, self.object->type) != NULL) == (op == OP_EQ));
}

static Value accessor_hash(Vm *vm, Value self) {
    return value_hash(vm, accessor_repr(vm, self));
}

static const Class ACCESSOR_CLASS = {
    "object",
    .private_members = PLAIN_PRIVATE_MEMBERS " __getattr__",
    .repr = accessor_repr,
    .hash = accessor_hash,
    .compare = accessor_compare,
};

static Value accessor_new(Vm *vm, const Class *type, const Context *context, bool parses_json) {
    Accessor *accessor = object_new(vm, type, sizeof *accessor);
    if (accessor) {
        accessor->context = context;
        accessor->parses_json = parses_json;
    }
    return object_value(accessor);
}

static Value not_set_repr(Vm *vm, Value self) {
    return STR("NOTSET");
}

/* What get() gives for a missing variable when it has no default. It prints, and it is true. */
static const Class NOT_SET_CLASS = {"ArgNotSet", "airflow.serialization.definitions.notset",
                                    .unsupported = "deserialize serialize",
                                    .private_members = PLAIN_PRIVATE_MEMBERS, .repr = not_set_repr};
static const Object NOT_SET = {&NOT_SET_CLASS};

/* The same in the releases where it prints as any object does. */
static const Class PLAIN_NOT_SET_CLASS = {"ArgNotSet", "airflow.sdk.definitions._internal.types",
                                          .unsupported = "deserialize serialize",
                                          .private_members = PLAIN_PRIVATE_MEMBERS};
static const Object PLAIN_NOT_SET = {&PLAIN_NOT_SET_CLASS};

Value variable_find(Vm *vm, const Context *context, Text key, bool parses_json) {
    const Scenario *scenario = context->scenario;
    Value text = value_or(find_in_environment(vm, scenario->environment, VARIABLE_PREFIX, key),
                          dict_look_up(vm, scenario->variables, key));
    if (is_absent(text)) {
        return context_unknown(vm, context, FACT_VARIABLES, parses_json ? "var.json" : "var.value",
                               key);
    }
    if (!parses_json || is_failed(text)) {
        return text;
    }
    Value parsed = json_decode(vm, value_text(text));
    return !scenario->release->reports_bad_json_variable && vm_catch_any(vm) ? ABSENT : parsed;
}

static Value find_variable(Vm *vm, Value self, Text key) {
    const Accessor *accessor = (const Accessor *)self.object;
    return variable_find(vm, accessor->context, key, accessor->parses_json);
}

static Value variable_getattr(Vm *vm, Value self, Text key) {
    Value value = find_variable(vm, self, key);
    if (is_absent(value)) {
        return raise_error(vm, &AirflowRuntimeError,
                           "VARIABLE_NOT_FOUND: Variable %.*s not found%s", TEXT_ARG(key),
                           ((const Accessor *)self.object)->parses_json ? ", or not valid JSON"
                                                                        : "");
    }
    return value;
}

static Value variable_get(Vm *vm, Value self, const Value *args) {
    Value fallback = value_or(
        args[1],
        constant_value(accessor_release(self)->not_set_has_repr ? &NOT_SET : &PLAIN_NOT_SET));
    return value_or(find_by_key(vm, self, args[0], find_variable), fallback);
}

static const Builtin VARIABLE_METHODS[] = {{"get", "key, default?", variable_get}, {NULL}};

static const Class VARIABLE_ACCESSOR = {
    "VariableAccessor",
    ACCESSORS,
    &ACCESSOR_CLASS,
    .methods = VARIABLE_METHODS,
    .private_members = "_deserialize_json",
    .getattr = variable_getattr,
};

Value var_key(Vm *vm, Instance *keys) {
    Value var = dict_new(vm);
    dict_set(vm, var, STR("json"), accessor_new(vm, &VARIABLE_ACCESSOR, keys->context, true));
    dict_set(vm, var, STR("value"), accessor_new(vm, &VARIABLE_ACCESSOR, keys->context, false));
    return vm_failed(vm) ? FAILED : var;
}

Value connection_find(Vm *vm, const Context *context, Text id) {
    const Scenario *scenario = context->scenario;
    Value text = find_in_environment(vm, scenario->environment, CONNECTION_PREFIX, id);
    if (is_absent(text)) {
        text = dict_look_up(vm, scenario->connections, id);
    }
    if (is_absent(text)) {
        return context_unknown(vm, context, FACT_CONNECTIONS, "conn", id);
    }
    return is_failed(text)
               ? FAILED
               : connection_parse(vm, scenario->release, str_value(id), value_text(text));
}

static Value find_connection(Vm *vm, Value self, Text id) {
    return connection_find(vm, ((const Accessor *)self.object)->context, id);
}

static Value connection_getattr(Vm *vm, Value self, Text id) {
    Value connection = find_connection(vm, self, id);
    if (is_absent(connection)) {
        return raise_error(vm, &AirflowNotFoundException, "The conn_id `%.*s` isn't defined",
                           TEXT_ARG(id));
    }
    return connection;
}

static Value connection_get(Vm *vm, Value self, const Value *args) {
    return value_or(find_by_key(vm, self, args[0], find_connection), value_or(args[1], NONE));
}

static const Builtin CONNECTION_METHODS[] = {{"get", "conn_id, default_conn?", connection_get},
                                             {NULL}};

static const Class CONNECTION_ACCESSOR = {
    "ConnectionAccessor",          ACCESSORS, &ACCESSOR_CLASS, .methods = CONNECTION_METHODS,
    .getattr = connection_getattr,
};

Value conn_key(Vm *vm, Instance *keys) {
    return accessor_new(vm, &CONNECTION_ACCESSOR, keys->context, false);
}

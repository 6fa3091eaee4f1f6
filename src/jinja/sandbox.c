/* Member access and calls. The sandbox is Airflow's: unlike Jinja's own, it lets through names that
 * start with one underscore. What Python would then reveal of its internals is unsupported. */
#include "jinja/sandbox.h"

#include "jinja/errors.h"
#include "jinja/undefined.h"
#include "value/containers.h"
#include "value/ops.h"
#include "value/str.h"

/* str.format or str.format_map, whose fields must pass through the sandbox too. */
typedef struct {
    Object object;
    const Environment *environment;
    Value format;
    const Builtin *method;
} Formatter;

static Value field_attribute(Vm *vm, void *formatter, Value value, Text name) {
    return sandbox_getattr(vm, ((Formatter *)formatter)->environment, value, name);
}

static Value field_item(Vm *vm, void *formatter, Value value, Value key) {
    return sandbox_getitem(vm, ((Formatter *)formatter)->environment, value, key);
}

static Value format_with(Vm *vm, Value self, Value positional, Value named) {
    Formatter *formatter = (Formatter *)self.object;
    return str_format(vm, formatter->format, positional, named,
                      &(FieldAccess){field_attribute, field_item, formatter});
}

static Value format_arguments(Vm *vm, Value self, const Value *args) {
    return format_with(vm, self, args[0], args[1]);
}

static Value format_mapping(Vm *vm, Value self, const Value *args) {
    return format_with(vm, self, ABSENT, args[0]);
}

static const Builtin FORMAT_METHODS[] = {
    {"format", "*args, **kwargs", format_arguments},
    {"format_map", "mapping, /", format_mapping},
    {NULL},
};

static Value formatter_call(Vm *vm, Value self, const Arguments *arguments) {
    return builtin_call(vm, ((Formatter *)self.object)->method, self, arguments);
}

static const Class FORMATTER_CLASS = {
    "function",
    .private_members = "__annotations__ __builtins__ __call__ __closure__ __code__ __defaults__ "
                       "__dict__ __get__ __globals__ __kwdefaults__ __module__ __name__ "
                       "__qualname__ __wrapped__",
    .call = formatter_call,
};

static Value new_formatter(Vm *vm, const Environment *environment, Value format,
                           const Builtin *method) {
    Formatter *formatter = vm_alloc(vm, sizeof *formatter);
    if (formatter) {
        *formatter = (Formatter){{&FORMATTER_CLASS}, environment, format, method};
    }
    return object_value(formatter);
}

Value sandbox_receiver(Value callable, const Builtin **method) {
    const Formatter *formatter = object_as(callable, &FORMATTER_CLASS);
    if (!formatter) {
        return builtin_receiver(callable, method);
    }
    *method = formatter->method;
    return formatter->format;
}

/* The members that lead to Python's internals although they do not start with underscores. */
static bool is_internal(Value owner, Text name) {
    if (text_is(name, "mro")) {
        return text_is_one_of(text_of(value_type_name(owner)), "type ABCMeta EnumType");
    }
    return (text_is(name, "gi_frame") || text_is(name, "gi_code")) &&
           strcmp(value_type_name(owner), "generator") == 0;
}

static Value private_attribute(Vm *vm, const Environment *environment, Value owner, Text name) {
    Answer exists = is_internal(owner, name) ? ANSWER_YES : value_has_private(vm, owner, name);
    if (exists == ANSWER_FAILED) {
        return FAILED;
    }
    bool is_refused =
        environment->sandboxed && (name.data[0] != '_' || text_starts_with(name, TEXT("__")));
    if (exists == ANSWER_YES && is_refused) {
        return undefined_unsafe(vm, environment, owner, name);
    }
    /* A class's catch-all is not asked for a member that the class has. */
    Value value =
        exists == ANSWER_YES && is_undefined(owner) ? ABSENT : value_getattr(vm, owner, name);
    if (is_absent(value) && exists == ANSWER_YES) {
        return raise_error(vm, &UnsupportedError, "'%.*s' of '%s' object is internal to Python",
                           TEXT_ARG(name), value_type_name(owner));
    }
    bool is_found = !is_absent(value) && !is_failed(value);
    return is_found && is_refused ? undefined_unsafe(vm, environment, owner, name) : value;
}

/* The attribute as a template may have it; absent when there is none. */
static Value attribute(Vm *vm, const Environment *environment, Value owner, Text name) {
    if ((name.length && name.data[0] == '_') || is_internal(owner, name)) {
        return private_attribute(vm, environment, owner, name);
    }
    const Builtin *method = owner.kind == VALUE_STR && environment->sandboxed
                                ? builtin_find(FORMAT_METHODS, name)
                                : NULL;
    return method ? new_formatter(vm, environment, owner, method) : value_getattr(vm, owner, name);
}

/* owner[key]; absent where that raises an error that Jinja takes to mean "no such item". */
static Value item(Vm *vm, const Environment *environment, Value owner, Value key) {
    if (owner.kind == VALUE_DICT && key.kind == VALUE_STR) {
        return dict_get(vm, owner, key);
    }
    Value value = value_getitem(vm, owner, key);
    bool is_missing =
        is_failed(value) && (vm_catch(vm, &TypeError) || vm_catch(vm, &LookupError) ||
                             (!environment->sandboxed && vm_catch(vm, &AttributeError)));
    return is_missing ? ABSENT : value;
}

static Value or_undefined(Vm *vm, const Environment *environment, Value found, Value owner,
                          Value name) {
    return is_absent(found) ? undefined_member(vm, environment, owner, name) : found;
}

Value sandbox_getattr(Vm *vm, const Environment *environment, Value owner, Text name) {
    Value found = is_failed(owner) ? FAILED : attribute(vm, environment, owner, name);
    if (is_absent(found)) {
        found = item(vm, environment, owner, str_value(name));
    }
    return or_undefined(vm, environment, found, owner, str_value(name));
}

Value sandbox_getitem(Vm *vm, const Environment *environment, Value owner, Value key) {
    Value found = is_failed(owner) || is_failed(key) ? FAILED : item(vm, environment, owner, key);
    if (is_absent(found) && value_unwrap(vm, key).kind == VALUE_STR) {
        Value name = value_str(vm, key);
        found = is_failed(name) ? name : attribute(vm, environment, owner, value_text(name));
    }
    return vm_failed(vm) ? FAILED : or_undefined(vm, environment, found, owner, key);
}

Value sandbox_attribute(Vm *vm, const Environment *environment, Value owner, Text name) {
    Value found = is_failed(owner) ? FAILED : attribute(vm, environment, owner, name);
    return or_undefined(vm, environment, found, owner, str_value(name));
}

/* The sandbox asks a callable for two marks, which only an object with a catch-all can have. */
static bool check_callable(Vm *vm, Value callee) {
    static const char *const MARKS[] = {"unsafe_callable", "alters_data"};
    if (callee.kind != VALUE_OBJECT || !callee.object->type->getattr) {
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(MARKS); i++) {
        Value mark = value_getattr(vm, callee, text_of(MARKS[i]));
        if (!is_absent(mark) && value_truth(vm, mark) != ANSWER_NO) {
            return vm_fail_with(vm, &SecurityError, wrong_type(callee),
                                "'%s' object is not safely callable", value_type_name(callee));
        }
    }
    return true;
}

Value sandbox_call(Vm *vm, const Environment *environment, Value callee,
                   const Arguments *arguments) {
    if (environment->sandboxed && !check_callable(vm, callee)) {
        return FAILED;
    }
    Value result = value_call(vm, callee, arguments);
    if (is_failed(result) && vm_catch(vm, &StopIteration)) {
        return undefined_hint(vm, environment,
                              TEXT("value was undefined because a callable raised a StopIteration "
                                   "exception"));
    }
    return result;
}
